package server

import (
	"os"
	"os/exec"
	"path/filepath"
)

// Program is this program's path, and whether PATH finds it as usher. It prefers the path on PATH, since a link there outlives an upgrade.
func Program() (path string, onPath bool, err error) {
	if path, err = os.Executable(); err != nil {
		return "", false, err
	}
	if found, err := exec.LookPath("usher"); err == nil {
		if target, _ := filepath.EvalSymlinks(found); target == path {
			return found, true, nil
		}
	}
	return path, false, nil
}

// Command is what a person on this machine types to run this program.
func Command() string {
	if path, onPath, err := Program(); err == nil && !onPath {
		return path
	}
	return "usher"
}
