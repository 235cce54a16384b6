#!/usr/bin/env bash
# Installs Jest, jsdom and React for the tests, into target/jest/node_modules.
set -euo pipefail
cd "$(dirname "$0")/../../.."
rm -rf target/jest
mkdir -p target/jest
cd target/jest

if command -v apt-get >/dev/null; then
    # Debian's packages are only unpacked, since installing them would replace the system's Node.
    if ! apt-cache show jest >/dev/null 2>&1; then
        if [ "$(id -u)" = 0 ]; then apt-get update -qq; else sudo apt-get update -qq; fi
    fi
    apt-cache depends --recurse --important jest node-jsdom node-react node-react-dom |
        grep -E '^(jest$|node-|libjs-)' | sort -u |
        xargs apt-get download -qq -o APT::Sandbox::User="$(id -un)"
    for package in *.deb; do dpkg -x "$package" unpacked; done
    mv unpacked/usr/share/javascript .
    mv unpacked/usr/share/nodejs node_modules
    ln -s node_modules nodejs
    rm -r unpacked ./*.deb
    # Debian makes Jest search the system's folders too, by a setting that only Debian's Node has.
    sed -i 's/, \.\.\.process\.config\.variables\.node_relative_path[^]]*]/]/' \
        node_modules/jest-{config,resolve}/build/*.js
else
    npm install --silent --prefix . jest@29 jest-environment-jsdom@29 react@18 react-dom@18
fi
touch installed
