#!/bin/sh
types='d z'
# shellcheck source=tests/netlib.sh
. "$(dirname "$0")/netlib.sh"
