package scan

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// sourceTree makes a tree the working folder, and returns the files that its .gitignore files leave in.
func sourceTree(t *testing.T) []string {
	t.Helper()
	t.Chdir(t.TempDir())
	ignores := map[string]string{
		".gitignore":     "\uFEFF*.log  \r\n#note\r\n\r\n!keep.log\r\nbuild/\r\n/top.py\r\ndocs/**/*.tmp\r\ncache/**\r\n!cache/kept\r\n**/gen\r\n\\#draft\r\nv[0-9].py\r\n!build/back.py\r\n",
		"src/.gitignore": "!inner.log\n/local.py\nlib/*.min.js",
	}
	kept := []string{".gitignore", "#note", "cache/kept", "keep.log", "local.py", "src/.gitignore", "src/build", "src/inner.log",
		"src/lib/deep/b.min.js", "src/lib/local.py", "src/top.py", "src/é v.py", "vx.py"}
	left := []string{"#draft", ".hidden.log", "a.log", "build/back.py", "cache/a", "docs/a.tmp", "docs/x/y/a.tmp", "gen/a.py", "inner.log",
		"src/a.log", "src/lib/a.min.js", "src/lib/build/a.py", "src/lib/gen", "src/local.py", "top.py", "v1.py"}
	for _, name := range slices.Concat(kept, left) {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(ignores[name]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return slices.Sorted(slices.Values(kept))
}

func wantTree(t *testing.T, want []string) {
	t.Helper()
	files, err := Tree(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, file := range files {
		got = append(got, file.Path)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestATreeIsListedWithoutGit(t *testing.T) {
	t.Setenv("PATH", "")
	wantTree(t, sourceTree(t))
}

func TestGitListsTheSameTreeAndAlsoWhatItTracks(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	kept := sourceTree(t)
	for _, args := range [][]string{{"init", "--quiet"}, {"add", "--force", "a.log"}} {
		if _, err := git(t.Context(), ".", args...); err != nil {
			t.Fatal(err)
		}
	}
	wantTree(t, slices.Sorted(slices.Values(append(kept, "a.log"))))
	t.Setenv("PATH", "")
	wantTree(t, kept)
}

func TestADiffWithNoRepositorySaysWhatToDo(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := Diff(t.Context(), "HEAD", nil); err == nil || !strings.Contains(err.Error(), "needs git and a repository") {
		t.Errorf("got %v", err)
	}
}

func TestAFileThatADiffLeavesOutIsNamedAsSkipped(t *testing.T) {
	files, err := ParseDiff("diff --git a/Q and A.py b/Q and A.py\nBinary files a/Q and A.py and b/Q and A.py differ\n" +
		"diff --git a/gone.png b/gone.png\nBinary files a/gone.png and /dev/null differ\n" +
		"diff --git a/my logo.png b/my logo.png\nGIT binary patch\nliteral 1\nIcmZPo000310RR91\n")
	if err != nil {
		t.Fatal(err)
	}
	report, err := Scanner{Done: func() {}}.Scan(t.Context(), files)
	if err != nil || len(report.Skipped) != 2 || report.Skipped[0].File != "Q and A.py" || report.Skipped[1].File != "my logo.png" {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestABinaryFileWithNoDiffLineOfItsOwnKeepsItsName(t *testing.T) {
	files, err := ParseDiff("diff -ru a/app.py b/app.py\n--- a/app.py\n+++ b/app.py\n@@ -1 +1 @@\n-old\n+new\nBinary files a/setup.py and b/setup.py differ\n")
	if err != nil || len(files) != 2 || files[1].Path != "setup.py" {
		t.Errorf("got %+v, %v", files, err)
	}
}
