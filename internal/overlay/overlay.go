// Package overlay builds for js/wasm with some of the standard library's files replaced.
package overlay

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// Toolchain is where a go command keeps its files, as go env -json prints them.
type Toolchain struct{ GOROOT, GOMODCACHE string }

// Source returns the path of a file or folder of the standard library.
func (t Toolchain) Source(name string) string { return filepath.Join(t.GOROOT, "src", name) }

// NeedsLink reports whether an overlay takes a symbolic link. Nothing in the module
// cache may be overlaid, and go keeps the toolchains that it downloads there.
func (t Toolchain) NeedsLink() bool {
	return strings.HasPrefix(t.GOROOT, t.GOMODCACHE+string(filepath.Separator))
}

// Command returns "go verb args", with files in place of those that have their names
// in the standard library. A nil file is left out. It writes to the folder temp.
func (t Toolchain) Command(ctx context.Context, temp string, files map[string][]byte, verb string, args ...string) (*exec.Cmd, error) {
	seen := t
	if len(files) > 0 && t.NeedsLink() {
		seen.GOROOT = filepath.Join(temp, "goroot")
		if err := os.Symlink(t.GOROOT, seen.GOROOT); err != nil {
			return nil, fmt.Errorf("linking to the Go toolchain: %w", err)
		}
	}
	replace := map[string]string{}
	for name, contents := range files {
		var path string
		if contents != nil {
			path = filepath.Join(temp, strconv.Itoa(len(replace))+".go")
			if err := os.WriteFile(path, contents, 0o600); err != nil {
				return nil, err
			}
		}
		replace[seen.Source(name)] = path
	}
	config, _ := json.Marshal(struct{ Replace map[string]string }{replace}) // strings always do
	path := filepath.Join(temp, "overlay.json")
	cmd := exec.CommandContext(ctx, filepath.Join(t.GOROOT, "bin", "go"), append([]string{verb, "-overlay", path}, args...)...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOROOT="+seen.GOROOT)
	return cmd, os.WriteFile(path, config, 0o600)
}
