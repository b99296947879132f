# Sourced by the launcher and the benchmarks. Sets the array jvm_options to jvm.options and to what only Linux takes.

jvm_options=("@${BASH_SOURCE[0]%/*}/jvm.options")

if [[ -r /proc/meminfo ]]; then
  # Huge pages make searches of large indexes faster: the flag is for the heap, and the tunable for the rows.
  jvm_options+=(-XX:+UseTransparentHugePages)
  export GLIBC_TUNABLES=glibc.malloc.hugetlb=1${GLIBC_TUNABLES:+:$GLIBC_TUNABLES}

  # Near the machine's or the container's limit, the JVM frees unused rows or says so. Past it, the kernel kills.
  read -r _ memory_kb _ </proc/meminfo
  if [[ -r /sys/fs/cgroup/memory.max ]] && read -r limit </sys/fs/cgroup/memory.max && [[ $limit != max ]]; then
    memory_kb=$((limit / 1024 < memory_kb ? limit / 1024 : memory_kb))
  fi
  jvm_options+=("-XX:MaxDirectMemorySize=$((memory_kb * 9 / 10))k")
fi
