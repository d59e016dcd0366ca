# Sourced by the project's scripts.

# Sets JAVA_HOME to a JDK 25, and fails if there is none
find_jdk_25() {
    local home
    for home in "${JAVA_HOME:-}" \
        "$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')" \
        /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/.sdkman/candidates/java/*; do
        if [[ -x $home/bin/javac ]] && grep -qs '^JAVA_VERSION="25[".-]' "$home/release"; then
            export JAVA_HOME=$home
            return 0
        fi
    done
    return 1
}

use_jdk_25() {
    if ! find_jdk_25; then
        echo "trino-raster: found no JDK 25. Install one (https://adoptium.net/temurin/releases/?version=25) and set JAVA_HOME to its folder." >&2
        exit 1
    fi
}
