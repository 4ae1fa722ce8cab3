// These scripts are the same for every problem: no user's text goes into them.
import { BUNDLES } from './paths.ts';

/** The major version of Node that the autograder runs on. */
export const NODE_VERSION = '26';

const PRELUDE = `#!/usr/bin/env bash
set -euo pipefail
umask 022
cd "\${AUTOGRADER_ROOT:-/autograder}"
export PATH="$PWD/source/node_modules/node/bin:$PATH"`;

export const SETUP = `${PRELUDE}

export DEBIAN_FRONTEND=noninteractive
apt-get update
# Drop the compilers that your course does not need.
apt-get install -y --no-install-recommends \\
  ca-certificates npm libatomic1 util-linux gcc g++ python3 default-jdk-headless rustc golang-go fp-compiler

# Ubuntu's Node is too old for tilejudge, so package.json names a newer one. Only that package may run a script.
# Ubuntu's npm finds its modules only under Ubuntu's Node.
cd source
# npm 8 silently skips an optional package, such as esbuild's binary, unless it suits the version that is named here.
npm_config_node_version=${NODE_VERSION}.0.0 /usr/bin/node /usr/bin/npm install --ignore-scripts --no-audit --no-fund
/usr/bin/node /usr/bin/npm rebuild node
chmod -R go=rX node_modules
node_modules/node/bin/node ${BUNDLES}/cli.cjs --version

# npm succeeds even if an optional package is missing, so try each library now, and not on a student's submission.
try() {
  node_modules/node/bin/node -e "$2" && return
  echo "setup.sh: $1 does not work, so submissions could not be judged." >&2
  echo "Check that npm may install optional packages, and build the autograder again." >&2
  exit 1
}
try esbuild 'require("esbuild").transformSync("let a: number", { loader: "ts" })'
try koffi 'require("koffi").load("libc.so.6").func("int getpid()")()'
try piscina 'require("piscina")'
`;

export const RUN_AUTOGRADER = `${PRELUDE}

# Keep this a minute below the assignment's timeout.
seconds="\${AUTOGRADER_SECONDS:-540}"

mkdir -p results
rm -f results/results.json

# Where the kernel offers no isolation, these permissions are what keeps a submission from the answers and the
# result. It may reach node_modules alone, which holds Node and the TypeScript compiler.
shopt -s dotglob
for path in * source/*; do
  if [[ -L $path ]]; then continue; fi
  if ((EUID == 0)); then chown 0:0 -- "$path"; fi
  case $path in
    source) chmod 711 source ;;
    source/node_modules) ;;
    *) chmod go= -- "$path" ;;
  esac
done
chmod 711 .

exec node source/${BUNDLES}/cli.cjs autograde "$PWD" "$seconds"
`;
