# Sourced by the scripts that start a JVM: builds a checkout, and assembles the class path and the options.

. "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/common.sh"
require_java

# $dist holds sluice.jar, lib/ and the list of libraries; $cache holds what is derived from them.
if [[ -f $home/pom.xml ]]; then
  dist=$home/framework/target
  cache=$dist/cache
else
  dist=$home
  cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/sluice
fi

# locked LOCK COMMAND...: runs the command in one process at a time. The lock of a dead process is taken over.
locked() {
  local lock=$1 owner status=0
  shift
  until ln -s $$ "$lock" 2>/dev/null; do
    [[ -w $(dirname "$lock") ]] || fail "cannot write to $(dirname "$lock")"
    if owner=$(readlink "$lock") && ! kill -0 "$owner" 2>/dev/null; then rm -f "$lock"; else sleep 0.2; fi
  done
  "$@" || status=$?
  rm -f "$lock"
  return $status
}

quiet_maven() {
  mvn --quiet --batch-mode --file "$home/pom.xml" "$@" </dev/null >"$dist/build.log" 2>&1 ||
    { cat "$dist/build.log" >&2 && return 1; }
}

needs_build() {
  [[ -f $home/pom.xml && ${SLUICE_BUILD:-} != never ]] || return 1
  [[ ! -f $dist/built || ! -f $dist/sluice.jar ]] ||
    [[ $(cd "$home" && find pom.xml framework/pom.xml framework/src/main schemas -newer "$dist/built" -print -quit) ]]
}

build() {
  needs_build || return 0
  say "building (the first time, Maven downloads Spark)"
  touch "$dist/building"
  quiet_maven process-classes && mv "$dist/building" "$dist/built"
}

if needs_build; then
  require_maven
  mkdir -p "$dist"
  locked "$dist/build.lock" build || fail "the build failed"
fi

classpath=$dist/sluice.jar
IFS=: read -ra libraries <<<"$(<"$dist/classpath")"
for library in "${libraries[@]}"; do classpath+=:$dist/$library; done

read -ra user_options <<<"${JAVA_OPTS:-} ${SLUICE_JAVA_OPTS:-}"
chosen="${user_options[*]:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}"
# The JVM takes the encoding of file names from the locale alone.
jvm=(env LC_ALL=C.UTF-8 "$java" "@$home/bin/jvm.options" -XX:MetaspaceSize=256m -XX:-UsePerfData)
jvm+=(-Xlog:disable -Xlog:all=error,cds*=off:stderr) # By default it warns on standard output.
# Most of Spark runs too briefly to repay the optimizing compiler, which would take a quarter of a load's time.
# So would inlining the hashes of a SCRAM login.
jvm+=(-XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=12000 -XX:Tier4CompileThreshold=300000)
jvm+=(-XX:Tier4BackEdgeThreshold=800000 -XX:CompileCommand=quiet '-XX:CompileCommand=dontinline,javax.crypto.Mac::*')
[[ $chosen =~ -Xm[xs]|MaxRAM|MaxHeapSize ]] || jvm+=(-Xms512m -Xmx2g)
[[ $chosen =~ \+Use[A-Za-z0-9]+GC ]] || jvm+=(-XX:+UseParallelGC)

# shop_script DATABASE NAME: runs one of the sample shop's SQL files, through the script runner of H2's jar.
shop_script() {
  "${jvm[@]}" -cp "$classpath" org.h2.tools.RunScript -url "jdbc:sqlite:$1" -script "$home/pipelines/sample-shop/$2.sql"
}

shop=$home/pipelines/shop.db

make_shop() {
  [[ -w $home/pipelines ]] || fail "the sample shop needs to write to $home/pipelines; unpack Sluice where you may write"
  say "making the sample shop, $shop"
  shop_script "$shop.$$" create
  mv -n "$shop.$$" "$shop"
  rm -f "$shop.$$"
}
