package resultcheck

import "embed"

// Cases holds the example cases of this package's packs, in a file for each pack under cases/.
//
//go:embed cases
var Cases embed.FS
