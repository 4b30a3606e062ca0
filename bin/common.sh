# Sourced by the other scripts: where Sluice is, and whether the programs that it needs are installed.

home=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

say() { echo "sluice: $*" >&2; }
fail() { say "$@" && exit 1; }
has() { command -v "$1" >/dev/null; }

require_java() {
  local advice="On Debian or Ubuntu: sudo apt-get install openjdk-17-jdk-headless. JAVA_HOME chooses among several."
  has "$java" || fail "Java 17 or newer is needed, and there is no $java. $advice"
  # Every JDK states its version in this file, which is quicker to read than a JVM is to start.
  java_release=$(readlink -f "$(command -v "$java")")
  java_release=${java_release%/bin/java}/release
  if [[ -f $java_release ]]; then
    java_version=$(grep '^JAVA_VERSION=' "$java_release")
  else
    java_version=$("$java" -version 2>&1 || true)
  fi
  [[ $java_version =~ \"([0-9]+)[^\"]*\" ]] || fail "Java 17 or newer is needed, and $java does not run. $advice"
  ((BASH_REMATCH[1] >= 17)) || fail "Java 17 or newer is needed, and $java is ${BASH_REMATCH[0]}. $advice"
}

require_maven() {
  has mvn || fail "Maven is needed to build Sluice. On Debian or Ubuntu: sudo apt-get install maven"
}

# Adds the Debian packages of absent database servers to the array `missing`.
find_missing_servers() {
  has initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || missing+=(postgresql)
  has mariadb-install-db || missing+=(mariadb-server)
}

# Installs the Debian packages in the array `missing` where that needs no password, else names the command.
install_missing() {
  ((${#missing[@]})) || return 0
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  ((EUID == 0)) || apt=(sudo --non-interactive "${apt[@]}")
  say "installing ${missing[*]}"
  { has apt-get && "${apt[@]}" update && "${apt[@]}" install --no-install-recommends "${missing[@]}"; } >&2 ||
    fail "install these first. On Debian or Ubuntu: sudo apt-get install ${missing[*]}"
}
