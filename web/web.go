//go:build !js

package web

import (
	"context"
	"log/slog"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/web/console"
	"github.com/interlock/interlock/web/site"
)

// New returns the console's site. Unless the binary came from make dist, the
// first call builds the program with the Go toolchain, and tells log so.
func New(ctx context.Context, log *slog.Logger) (*site.Site, error) {
	return site.New(ctx, site.Config{
		Package:     "github.com/interlock/interlock/web/wasm",
		Packed:      packed,
		Name:        "Interlock",
		Description: "A console for agents, in which nothing dangerous happens without your answer.",
		Styles:      console.Styles(),
		Routes:      []string{"/sessions/{id}"},
		Shell:       console.Shell,
		ThemeKey:    "interlock.theme",
		Socket:      wire.Path,
		Log:         log,
	})
}
