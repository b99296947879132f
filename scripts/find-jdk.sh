# Sourced by the project's scripts. Points JAVA_HOME at a JDK 25 or later, or exits with one line on what to install.

# Reads the version from the JDK's release file, which is far quicker than starting its java.
is_jdk_25() {
  local line
  [[ -x $1/bin/java && -r $1/release ]] || return 1
  while read -r line; do
    [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= 25)) && jdk_version=$line && return 0
  done <"$1/release"
  return 1
}

find_jdk() {
  local home
  for home in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/java/* /opt/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home ~/.sdkman/candidates/java/* ~/.jdks/*; do
    is_jdk_25 "$home" && export JAVA_HOME=$home && return
  done
  home=$(readlink -f "$(command -v java)" 2>/dev/null) && is_jdk_25 "${home%/bin/java}" &&
    export JAVA_HOME=${home%/bin/java} && return
  echo "Kith needs JDK 25: install it (for example Temurin 25 from adoptium.net), or point JAVA_HOME at it." >&2
  exit 1
}

find_jdk
