# Sourced by the launcher and the benchmarks. Sets the array jvm_options to jvm.options and to what a file cannot hold.

jvm_options=("@${BASH_SOURCE[0]%/*}/jvm.options")

if [[ -r /proc/meminfo ]]; then
  # Huge pages make searches of large indexes faster: the flag is for the heap, and the tunable for the rows.
  jvm_options+=(-XX:+UseTransparentHugePages)
  export GLIBC_TUNABLES=glibc.malloc.hugetlb=1${GLIBC_TUNABLES:+:$GLIBC_TUNABLES}
fi

# Rows may take as much as the default heap: the JVM's share of the machine or the container. That is also the JVM's own
# limit on them, unless -Xmx shrinks it, so a caller that passes no such flag sets default_heap and saves asking.
if [[ -z ${default_heap:-} ]]; then
  [[ $("$JAVA_HOME/bin/java" "${jvm_options[0]}" -XX:+PrintFlagsFinal -version 2>&1) =~ \ MaxHeapSize\ +=\ ([0-9]+) ]]
  jvm_options+=("-XX:MaxDirectMemorySize=${BASH_REMATCH[1]}")
fi
