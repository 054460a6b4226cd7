//go:build !js

package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// toolchain is the Go installation that builds the specs.
type toolchain struct{ GOROOT, GOMODCACHE string }

func findToolchain() (tc toolchain, err error) {
	env, err := exec.Command("go", "env", "-json", "GOROOT", "GOMODCACHE").Output()
	if err != nil {
		return tc, fmt.Errorf("go env: %w", err)
	}
	return tc, json.Unmarshal(env, &tc)
}

// build compiles the specs into dir, and returns the path of the wasm.
func (tc toolchain) build(dir string) (string, error) {
	// Nothing in the module cache may be overlaid, and go keeps the toolchains
	// that it downloads there.
	root := tc.GOROOT
	if strings.HasPrefix(root, tc.GOMODCACHE+string(filepath.Separator)) {
		root = filepath.Join(dir, "goroot")
		if err := os.Symlink(tc.GOROOT, root); err != nil {
			return "", err
		}
	}
	overlay, err := writeOverlay(dir, root)
	if err != nil {
		return "", err
	}
	wasm := filepath.Join(dir, "specs.wasm")
	args := []string{"test", "-c", "-vet=off", "-tags=" + buildTags(), "-ldflags=-s -w -checklinkname=0", "-overlay", overlay, "-o", wasm}
	if mode := testing.CoverMode(); mode != "" {
		args = append(args, "-covermode="+mode)
	}
	cmd := exec.Command(filepath.Join(tc.GOROOT, "bin", "go"), args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOROOT="+root)
	if text, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the specs: %w\n%s", err, text)
	}
	return wasm, nil
}

// writeOverlay keeps noise out of Usage. A js.Value lets go of its object
// in the finalizer of an 8-byte allocation. Go packs those into 16-byte blocks,
// and finalizes none while a neighbour lives, so removed subtrees would linger at
// random. The overlay gives each a block of its own.
func writeOverlay(dir, goroot string) (string, error) {
	original := filepath.Join(goroot, "src", "syscall", "js", "js.go")
	source, err := os.ReadFile(original)
	if err != nil {
		return "", err
	}
	source = bytes.Replace(source, []byte("gcPtr = new(ref)"), []byte("gcPtr = &new([2]ref)[0]"), 1)
	patched, overlay := filepath.Join(dir, "js.go"), filepath.Join(dir, "overlay.json")
	config, err := json.Marshal(map[string]any{"Replace": map[string]string{original: patched}})
	return overlay, errors.Join(err, os.WriteFile(patched, source, 0o600), os.WriteFile(overlay, config, 0o600))
}
