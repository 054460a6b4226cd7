//go:build !js

// Serve runs the Interlock console. Its release build is named interlock.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/pkg/browser"

	"github.com/interlock/interlock/internal/launch"
	"github.com/interlock/interlock/internal/server"
	"github.com/interlock/interlock/web"
	"github.com/interlock/interlock/web/site"
)

const mcpSecretVariable = "INTERLOCK_MCP_TOKEN"

func main() {
	command, err := parseFlags(os.Args[1:])
	command.options.Program, command.options.Out, command.options.Log = os.Args[0], os.Stdout, slog.Default()
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
	case err != nil:
		exit(2, fmt.Errorf("%w; see --help", err))
	case command.version:
		fmt.Printf("interlock %s (%s, %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	case command.salvage:
		err = launch.Salvage(command.options)
	default:
		err = serve(command)
	}
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		exit(1, err)
	}
}

func exit(status int, err error) {
	fmt.Fprintln(os.Stderr, "interlock:", err)
	os.Exit(status)
}

func serve(command command) error {
	stops := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// Otherwise a write to an output that a script has closed would end the host.
	harmless := []os.Signal{syscall.SIGPIPE}
	// A closing terminal can hang up twice. Under nohup, the host runs on.
	if !signal.Ignored(syscall.SIGHUP) {
		stops, harmless = append(stops, syscall.SIGHUP), append(harmless, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), stops...)
	defer stop()
	signal.Notify(make(chan os.Signal, 1), harmless...)

	options, log := command.options, command.options.Log
	options.Version = version()
	options.SiteCache = site.CacheDir()
	options.Site = func() (server.Site, error) { return web.New(ctx, log) }
	options.MCPSecret = strings.TrimSpace(os.Getenv(mcpSecretVariable))
	// No agent, dialog or browser may inherit the secret.
	if err := os.Unsetenv(mcpSecretVariable); err != nil {
		return err
	}

	console, err := launch.Start(options)
	if err != nil && ctx.Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	if !command.noOpen {
		browser.Stdout = os.Stderr
		go func() {
			if err := browser.OpenURL(console.OnceLink()); err != nil {
				log.Warn("could not open a browser, so open the link yourself", "error", err)
			}
		}()
	}
	// Starting leaves megabytes of garbage, which an idle host would be minutes in giving back.
	defer time.AfterFunc(time.Second, debug.FreeOSMemory).Stop()
	<-ctx.Done()
	stop() // a second interrupt now ends the process at once
	return console.Close()
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}
