# Sourced by bin/kith. Starts the JVM quickly, from a cache of the classes that Kith loads. It changes no result.

cache=$home/cache
[[ -w $home ]] || cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/kith

# Makes the cache again if Kith or the JDK has changed or moved. Kith runs without it if that fails.
refresh_cache() {
  local stamp=$cache/stamp made_for='' wanted="$home $JAVA_HOME $jdk_version"
  [[ -r $stamp ]] && read -r made_for <"$stamp" || true
  [[ $made_for == "$wanted" && ! $jar -nt $stamp && ! $jar -ot $stamp ]] && return

  [[ -t 2 ]] && echo "Preparing Kith to start quickly. This happens once." >&2
  (
    mkdir -p "$cache" && rm -f "$cache"/*.aot && scratch=$(mktemp -d "$cache/new.XXXXXX") || exit
    trap 'rm -rf "$scratch"' EXIT
    trap 'rm -f "$stamp"; exit' INT TERM
    # The stamp comes first, so that commands that start meanwhile neither wait nor do the same work.
    echo "$wanted" >"$stamp" && touch -r "$jar" "$stamp" && cd "$scratch" || exit
    # The cache gets neither machine code nor profiles, which suit only this processor and this data.
    "$JAVA_HOME/bin/java" "${options[@]}" -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTRecordTraining \
      -XX:AOTCacheOutput=new.aot -cp "$jar" dev.kith.cli.dist.Rehearsal "$home/examples" >"$cache/log" 2>&1 &&
      mv new.aot "$cache/kith.aot"
  ) </dev/null 2>/dev/null || true
}


