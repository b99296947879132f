# Sourced by bin/kith, to start the JVM quickly. None of its means changes a result.
#
# The JVM starts from a cache of the classes that Kith loads. A small job runs without the vector module, which switches
# off half of that cache, and whose code is slow until it has been compiled. A tiny one is over before the optimising
# compiler would pay, so it runs without that too.

caches=$home/cache
[[ -w $home ]] || caches=${XDG_CACHE_HOME:-${HOME:-}/.cache}/kith

# Sets job to tiny, small, medium or large, to judge by the size of the files that a command names. A search around typed
# points has little to compute, so a data file may be eight times as large, and an index file far larger.
size_up_job() {
  local argument file bytes=0 share=1
  job=large
  [[ ${1:-} == compare ]] && return
  [[ " $*" == *" --point"* && " $*" != *" --method"* && " $*" != *" --recall"* ]] && share=8
  for argument; do
    file=${argument#--*=}
    if [[ $file == - || (-e $file && ! -f $file && ! -d $file) ]]; then
      return
    elif [[ -f $file && -r $file ]]; then
      case $file in
        *.kith) ((bytes += $(wc -c <"$file") / (share > 1 ? 4096 : 1), 1)) ;;
        *.gz | *.zip | *.npz | *.parquet | *.h5 | *.hdf5) ((bytes += 8 * $(wc -c <"$file"), 1)) ;;
        *) ((bytes += $(wc -c <"$file"), 1)) ;;
      esac
    fi
  done
  ((bytes / share > 64 * 1024 * 1024)) || job=medium
  case ${1:-} in curse | diagnose) return ;; esac
  ((bytes / share > 1024 * 1024)) || job=small
  ((bytes / share > 32 * 1024)) || job=tiny
}

# Sets the array options for the mode vector or scalar.
set_options() {
  local line
  if [[ $1 == vector ]]; then
    options=("${jvm_options[@]}")
    return
  fi
  options=(-Dkith.scalar=true)
  while read -r line; do
    [[ $line != -* || $line == --add-modules* ]] || options+=("$line")
  done <"$home/lib/jvm.options"
}

# Adds the options that spare the optimising compiler work, since a short job mostly waits for it.
spare_compiler() {
  case $job in
    tiny) options+=(-XX:TieredStopAtLevel=1) ;;
    small | medium) options+=(-XX:FreqInlineSize=100) ;;
  esac
  [[ $mode == vector ]] || return 0
  # The JDK's boxing code runs only until the kernels are compiled. A limit of one node makes the compiler pass over it.
  options+=(-XX:CompileCommand=quiet -XX:CompileCommand=MaxNodeLimit,jdk.{incubator,internal.vm}.vector.'*::*,1')
}

# Makes the cache of one mode. It gets neither machine code nor profiles, which suit only this processor and this data.
make_cache() (
  set_options "$1"
  mkdir "$2/$1" && cd "$2/$1" &&
    "$JAVA_HOME/bin/java" "${options[@]}" -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTRecordTraining \
      -XX:AOTCacheOutput=new.aot -cp "$jar" dev.kith.cli.dist.Rehearsal "$home/examples" &&
    mv new.aot "$caches/$1.aot"
)

# Makes the caches again if Kith or the JDK has changed or moved. Kith runs without them if that fails.
refresh_caches() {
  local stamp=$caches/stamp made_for='' wanted="$home $JAVA_HOME $jdk_version"
  [[ -r $stamp ]] && read -r made_for <"$stamp" || true
  [[ $made_for == "$wanted" && ! $jar -nt $stamp && ! $jar -ot $stamp ]] && return

  [[ -t 2 ]] && echo "Preparing Kith to start quickly. This happens once." >&2
  (
    mkdir -p "$caches" && rm -f "$caches"/*.aot && scratch=$(mktemp -d "$caches/new.XXXXXX") || exit
    trap 'rm -rf "$scratch"' EXIT
    trap 'rm -f "$stamp"; exit' INT TERM
    # The stamp comes first, so that commands that start meanwhile neither wait nor do the same work.
    echo "$wanted" >"$stamp" && touch -r "$jar" "$stamp" || exit
    exec >"$caches/log" 2>&1
    make_cache scalar "$scratch" &
    make_cache vector "$scratch" &
    wait
  ) </dev/null 2>/dev/null || true
}
