package site

import (
	"context"
	_ "embed"
	"os"
	"path"
	"runtime"
	"strings"

	"github.com/interlock/interlock/internal/overlay"
)

//go:embed internal/nohttp/http.go
var noHTTP []byte

// slimGoApp is the one importer of net/http that noHTTP is known to satisfy.
const slimGoApp = "github.com/maxence-charriere/go-app/v10@v10.1.11"

const httpImporters = `{{range .Imports}}{{if eq . "net/http"}}{{with $.Module}}{{.Path}}@{{.Version}}{{with .Replace}} replaced{{end}}{{else}}std{{end}} {{end}}{{end}}`

// slimming returns the overlay that leaves net/http out, unless the program uses it.
func slimming(ctx context.Context, toolchain overlay.Toolchain, pkg, dir string) (map[string][]byte, error) {
	if runtime.GOOS == "windows" && toolchain.NeedsLink() {
		return nil, nil // few of its users may make one
	}
	importers, err := goTool(ctx, dir, "list", "-deps", "-f", httpImporters, pkg)
	if err != nil || strings.TrimSpace(string(importers)) != slimGoApp {
		return nil, err
	}
	entries, err := os.ReadDir(toolchain.Source("net/http"))
	files := map[string][]byte{}
	for _, entry := range entries {
		if !entry.IsDir() {
			files[path.Join("net/http", entry.Name())] = nil
		}
	}
	files["net/http/http.go"] = noHTTP
	return files, err
}
