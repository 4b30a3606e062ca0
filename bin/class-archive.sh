# Sourced after launch.sh. A class-data archive (AppCDS) holds the classes that a run needs, parsed and verified,
# which saves seconds at every start. It serves one JVM and one set of jars; any other JVM ignores it.

archive=$cache/$(cksum <<<"$java_release $java_version $dist" | tr ' ' -).jsa
class_list=${archive%.jsa}.classes

same_time() { [[ -f $1 && ! $1 -nt $2 && ! $1 -ot $2 ]]; }

archive_is_current() { same_time "$archive" "$dist/sluice.jar"; }

# Loads and then merges a copy of the sample shop, and lists the classes used.
train() {
  local step
  # Not the specs of pipelines/, which a user may have pointed at a real database.
  echo "connections: {shop: {url: 'jdbc:sqlite:shop.db'}}" >"$1/sluice.yaml"
  echo "{source: {connection: shop, table: orders}, watermark: {column: updated_at},
    split: {numPartitions: 2}, sink: {path: lake}}" >"$1/orders.yaml"
  for step in create change; do
    shop_script "$1/shop.db" $step &&
      "${jvm[@]}" -XX:TieredStopAtLevel=1 "-XX:DumpLoadedClassList=$1/$step.classes" \
        -cp "$classpath" dev.sluice.cli.Main run "$1/orders.yaml" || return
  done
  sed '/ source: /d; s/ id: .*//' "$1"/*.classes >"$class_list"
  touch -r "$dist/classpath" "$class_list"
}

# The sample is SQLite, so the classes that serve other databases are added by name.
untrained_classes() {
  local jar
  for jar in "$dist"/sluice.jar "$dist"/lib/{postgresql,mariadb-java-client}-*.jar; do
    "${java%java}jar" --list --file "$jar" | sed -n '/^META-INF/d; s/\.class$//p'
  done
}

dump() {
  { cat "$class_list" && untrained_classes; } | awk '!seen[$0]++' >"$1/all"
  "${jvm[@]}" -Xshare:dump "-XX:SharedClassListFile=$1/all" "-XX:SharedArchiveFile=$1/archive" -cp "$classpath"
}

# A failure leaves an empty archive, so that it is not tried again on every run.
make_archive() {
  archive_is_current && return
  say "preparing for quick starts (once for each build; SLUICE_CLASS_ARCHIVE=off skips it)"
  local work=$archive.work
  rm -rf "$work" && mkdir "$work" || return
  {
    { same_time "$class_list" "$dist/classpath" || train "$work"; } && dump "$work" || rm -f "$work/archive"
  } </dev/null >"${archive%.jsa}.log" 2>&1
  touch -r "$dist/sluice.jar" "$work/archive" && mv -f "$work/archive" "$archive"
  rm -rf "$work"
}

# use_class_archive COMMAND: only commands that start Spark repay the time that the archive takes to make.
use_class_archive() {
  [[ ${SLUICE_CLASS_ARCHIVE:-} != off ]] || return 0
  if [[ $1 =~ ^(run|verify|show|maintain)$ && ${SLUICE_BUILD:-} != never ]] && ! archive_is_current &&
    mkdir -p "$cache" 2>/dev/null && [[ -w $cache ]]; then
    locked "$archive.lock" make_archive || true
  fi
  if [[ -s $archive ]] && archive_is_current; then jvm+=("-XX:SharedArchiveFile=$archive" -Xshare:auto); fi
}
