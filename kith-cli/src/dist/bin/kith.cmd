@echo off
rem Runs the kith command. KITH_JAVA_OPTS holds JVM flags of your own, such as -Xmx8g.
setlocal
set "kith_lib=%~dp0..\lib"
set "kith_java=java"
if defined JAVA_HOME set "kith_java=%JAVA_HOME%\bin\java"

rem A dry run loads the main class, which fails if Java is missing or too old.
"%kith_java%" --dry-run -jar "%kith_lib%\kith-cli.jar" >nul 2>&1
if errorlevel 1 (
  echo Kith needs JDK 25: install it, for example Temurin 25 from adoptium.net, or point JAVA_HOME at it. 1>&2
  exit /b 1
)

"%kith_java%" "@%kith_lib%\jvm.options" %KITH_JAVA_OPTS% -jar "%kith_lib%\kith-cli.jar" %*
exit /b %errorlevel%
