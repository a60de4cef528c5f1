// Usher decides what AI agents may do. See docs/cli.md.
package main

import (
	"os"

	"usher/cmd/usher/cli"
)

// version is set by the Makefile.
var version = "development"

func main() {
	os.Exit(cli.Main(version, os.Args[1:]))
}
