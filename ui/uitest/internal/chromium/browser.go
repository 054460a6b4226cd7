//go:build !js

// Package chromium drives Chromium over the DevTools protocol.
package chromium

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

type browser struct {
	ctx  context.Context
	stop func()
	home string
}

// Launch starts Chromium. chromedp adds --no-sandbox for root alone.
func Launch(options driver.Options) (driver.Browser, error) {
	path, err := driver.Find("UITEST_CHROMIUM", "chromium", "chromium-browser", "google-chrome", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
	if err != nil {
		return nil, err
	}
	home, err := os.MkdirTemp("", "uitest-chromium-")
	if err != nil {
		return nil, err
	}
	flags := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.UserDataDir(filepath.Join(home, "profile")),
		chromedp.Env(driver.Home(home)...),
		chromedp.DisableGPU,
		chromedp.Flag("no-startup-window", true),
		chromedp.Flag("hide-scrollbars", false),
		chromedp.Flag("disable-popup-blocking", false),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-smooth-scrolling", true),
		chromedp.Flag("host-resolver-rules", resolverRules(options.Routes)),
		// Frames stay in their page's process, where one session reaches them
		// all. The same-origin policy is untouched.
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("disable-features", "Translate,IsolateSandboxedIframes,BackForwardCache,OptimizationHints,MediaRouter,"+
			"AutofillServerCommunication,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI"),
		chromedp.Flag("accept-lang", strings.Join(options.Languages, ",")),
		chromedp.Flag("use-fake-device-for-media-stream", options.Microphone),
		chromedp.Flag("use-fake-ui-for-media-stream", options.Microphone),
	)
	if options.Unoptimized {
		flags = append(flags, chromedp.Flag("js-flags", "--liftoff-only"))
	}
	if options.Headed {
		// The window has room for the viewport, under the browser's own bars.
		flags = append(flags, chromedp.Flag("headless", false), chromedp.WindowSize(driver.Desktop.Width+20, driver.Desktop.Height+160))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), flags...)
	ctx, cancel := chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...any) {}))
	b := &browser{ctx: ctx, home: home, stop: func() { cancel(); stop() }}
	// chromedp.Do would wait for a first window, which no test uses.
	state := chromedp.FromContext(ctx)
	if state.Browser, err = state.Allocator.Allocate(ctx); err != nil {
		_ = b.Close()
		return nil, fmt.Errorf("starting %s: %w", path, err)
	}
	return b, nil
}

func (b *browser) Close() error {
	_ = chromedp.Cancel(b.ctx) // stop kills what did not leave by itself
	b.stop()
	return os.RemoveAll(b.home)
}

// resolverRules allows loopback only. An EXCLUDE beats every MAP, and the first MAP that matches wins.
func resolverRules(routes map[int]int) (rules string) {
	for from, to := range routes {
		rules += fmt.Sprintf("MAP 127.0.0.1:%d 127.0.0.1:%d, ", from, to)
	}
	return rules + "MAP 127.0.0.1 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE ::1"
}
