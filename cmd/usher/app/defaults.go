package app

import (
	"fmt"
	"os"
	"strings"

	"usher/engine/decode"
	"usher/engine/room"
)

// LoadDefaults reads what the environment and the file at path, if one is given, say for every room.
func LoadDefaults(path string, lookup func(name string) (string, bool)) (*room.Defaults, error) {
	defaults := new(room.Defaults)
	if path != "" {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		var file struct {
			Decisions room.Decisions `json:"decisions"`
		}
		if _, err := decode.YAML(source, &file); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		defaults.File = file.Decisions
	}
	if cascade, _ := lookup("SYSTEM_ONE_CASCADE"); cascade != "" {
		defaults.Cascade = strings.Split(cascade, "_then_")
	}
	for _, name := range defaults.Cascade {
		if err := room.CheckID("SYSTEM_ONE_CASCADE", name); err != nil {
			return nil, err
		}
	}
	return defaults, nil
}
