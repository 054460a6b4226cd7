//go:build !js

package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/interlock/interlock/internal/overlay"
)

// toolchain is the Go installation that builds the specs.
type toolchain struct{ overlay.Toolchain }

func findToolchain() (tc toolchain, err error) {
	env, err := exec.Command("go", "env", "-json", "GOROOT", "GOMODCACHE").Output()
	if err != nil {
		return tc, fmt.Errorf("go env: %w", err)
	}
	return tc, json.Unmarshal(env, &tc)
}

// build compiles the specs into dir, and returns the path of the wasm.
func (tc toolchain) build(dir string) (string, error) {
	files, err := tc.patch()
	if err != nil {
		return "", err
	}
	wasm := filepath.Join(dir, "specs.wasm")
	args := []string{"-c", "-vet=off", "-tags=" + buildTags(), "-ldflags=-s -w -checklinkname=0", "-o", wasm}
	if mode := testing.CoverMode(); mode != "" {
		args = append(args, "-covermode="+mode)
	}
	cmd, err := tc.Command(context.Background(), dir, files, "test", args...)
	if err != nil {
		return "", err
	}
	if text, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the specs: %w\n%s", err, text)
	}
	return wasm, nil
}

// patch keeps noise out of Usage. A js.Value lets go of its object
// in the finalizer of an 8-byte allocation. Go packs those into 16-byte blocks,
// and finalizes none while a neighbour lives, so removed subtrees would linger at
// random. The overlay gives each a block of its own.
func (tc toolchain) patch() (map[string][]byte, error) {
	const name = "syscall/js/js.go"
	source, err := os.ReadFile(tc.Source(name))
	return map[string][]byte{name: bytes.Replace(source, []byte("gcPtr = new(ref)"), []byte("gcPtr = &new([2]ref)[0]"), 1)}, err
}
