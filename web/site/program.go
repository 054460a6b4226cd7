package site

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/andybalholm/brotli"

	"github.com/interlock/interlock/internal/overlay"
)

// program is a compiled main package.
type program struct {
	// Wasm is compressed with brotli if Compressed is set. Hash is of it raw.
	Wasm       []byte
	Compressed bool
	Hash       string
	// Runtime is wasm_exec.js, from the toolchain that built Wasm.
	Runtime []byte
	Sources []source
}

// Pack builds a main package for the browser, in the working directory's
// module, and compresses it as far as brotli can, which takes about half a
// minute. Embed the result as [Config.Packed].
func Pack(ctx context.Context, pkg string) ([]byte, error) {
	p, err := compile(ctx, pkg, "")
	if err != nil {
		return nil, err
	}
	p.Wasm, p.Compressed = compress(p.Wasm, brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 24}), true
	return p.encode()
}

func (p *program) encode() ([]byte, error) {
	var out bytes.Buffer
	err := gob.NewEncoder(&out).Encode(p)
	return out.Bytes(), err
}

func unpack(packed []byte) (*program, error) {
	var p program
	if err := gob.NewDecoder(bytes.NewReader(packed)).Decode(&p); err != nil {
		return nil, fmt.Errorf("reading the packed program: %w", err)
	}
	return &p, nil
}

// buildFlags make the download about 6% smaller than a plain stripped build. A
// browser does its own HTTP/2. Inlining stays on only where code is hot, and in
// crypto and net, whose dead code is not removed without it.
var buildFlags = []string{
	"-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-tags=nethttpomithttp2", "-gcflags=all=-l",
	"-gcflags=runtime=", "-gcflags=internal/...=", "-gcflags=syscall/js=", "-gcflags=strings=", "-gcflags=crypto/...=", "-gcflags=net/...=",
}

func compile(ctx context.Context, pkg, dir string) (*program, error) {
	temp, err := os.MkdirTemp("", "site-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(temp) }()
	var toolchain overlay.Toolchain
	if env, err := goTool(ctx, dir, "env", "-json", "GOROOT", "GOMODCACHE"); err != nil {
		return nil, err
	} else if err := json.Unmarshal(env, &toolchain); err != nil {
		return nil, err
	}
	files, err := slimming(ctx, toolchain, pkg, dir)
	if err != nil {
		return nil, err
	}
	output := filepath.Join(temp, "app.wasm")
	build, err := toolchain.Command(ctx, temp, files, "build", slices.Concat([]string{"-o", output}, buildFlags, []string{pkg})...)
	if err != nil {
		return nil, err
	}
	if _, err := runGo(build, dir); err != nil {
		return nil, err
	}
	var p program
	if p.Wasm, err = os.ReadFile(output); err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(p.Wasm, []byte("\x00asm")) {
		return nil, fmt.Errorf("%s is not a main package", pkg)
	}
	p.Hash = hash(p.Wasm)
	p.Runtime, err = os.ReadFile(filepath.Join(toolchain.GOROOT, "lib", "wasm", "wasm_exec.js"))
	return &p, err
}

// goTool runs the go command for js/wasm, and returns its output.
func goTool(ctx context.Context, dir string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm")
	return runGo(cmd, dir)
}

func runGo(cmd *exec.Cmd, dir string) ([]byte, error) {
	cmd.Dir = dir
	output, err := cmd.Output()
	var exit *exec.ExitError
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("the page has to be built once, and there is no go command on PATH: install Go, or use a binary that has the page built in")
	case errors.As(err, &exit):
		return nil, fmt.Errorf("building the page: go %s: %s", cmd.Args[1], bytes.TrimSpace(append(exit.Stderr, output...)))
	}
	return output, err
}

// callerDir is the source folder of the code that called New, or
// "", the working directory, if the binary does not know where its source is.
func callerDir() string {
	_, file, _, _ := runtime.Caller(2)
	if _, err := os.Stat(file); err != nil || !filepath.IsAbs(file) {
		return ""
	}
	return filepath.Dir(file)
}

// installedModule is module@version for a binary from go install or go run with
// a version, and "" for one built in a working tree.
func installedModule() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" {
		return info.Main.Path + "@" + info.Main.Version
	}
	return ""
}

func hash(parts ...[]byte) string {
	h := sha256.New()
	for _, part := range parts {
		sum := sha256.Sum256(part)
		h.Write(sum[:])
	}
	return hex.EncodeToString(h.Sum(nil)[:8])
}
