package program

import (
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/script"
)

// Patch judges the files that a patch names, in Codex's format or as a unified diff. The rest is data.
func Patch(sh *script.Shell, text string) {
	sh.Note(effect.Writes)
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if name, ok := strings.CutPrefix(line, "+++ b/"); ok {
			sh.Write(sh.Path(name), effect.Edit)
		}
		switch header, name, _ := strings.Cut(line, ": "); header {
		case "*** Add File", "*** Move to":
			sh.Write(sh.Path(name), effect.Overwrite)
		case "*** Update File":
			sh.Write(sh.Path(name), effect.Edit)
		case "*** Delete File":
			sh.Delete(sh.Path(name), false)
		}
	}
}
