//go:build !js

// Package firefox drives Firefox over WebDriver BiDi.
package firefox

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
	"github.com/interlock/interlock/ui/uitest/internal/webdriver"
)

type browser struct {
	cmd  *exec.Cmd
	home string
	conn *conn

	mu sync.Mutex
	// tabs is by browsing context: a tab's own, and those of its frames.
	tabs   map[string]*tab
	active *tab
}

// Firefox itself turns off updates, telemetry and first-run pages while it is
// driven. With no DNS, whatever is left reaches loopback only.
func preferences(options driver.Options) []byte {
	var text []byte
	for name, value := range map[string]any{
		"intl.accept_languages":                    strings.Join(options.Languages, ","),
		"media.navigator.streams.fake":             options.Microphone,
		"media.navigator.permission.disabled":      options.Microphone,
		"network.dns.disabled":                     true,
		"network.captive-portal-service.enabled":   false,
		"network.connectivity-service.enabled":     false,
		"datareporting.healthreport.uploadEnabled": false,
		"toolkit.telemetry.enabled":                false,
		"dom.ipc.processPrelaunch.enabled":         false,
		"general.smoothScroll":                     false,
		// A tab's input reaches only the frames in its own process.
		"fission.webContentIsolationStrategy": 0,
		// Firefox otherwise waits up to a minute to retry a WebSocket that failed.
		"network.websocket.delay-failed-reconnects": false,
	} {
		text = fmt.Appendf(text, "user_pref(%q, %#v);\n", name, value)
	}
	return text
}

// Launch starts Firefox.
func Launch(options driver.Options) (driver.Browser, error) {
	path, err := driver.Find("UITEST_FIREFOX", "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
	if err != nil {
		return nil, err
	}
	home, err := os.MkdirTemp("", "uitest-firefox-")
	if err != nil {
		return nil, err
	}
	b := &browser{home: home, tabs: map[string]*tab{}}
	if err := b.start(path, options); err != nil {
		_ = b.Close()
		return nil, fmt.Errorf("starting %s: %w", path, err)
	}
	return b, nil
}

func (b *browser) start(path string, options driver.Options) error {
	if err := os.WriteFile(filepath.Join(b.home, "user.js"), preferences(options), 0o600); err != nil {
		return err
	}
	cmd := exec.Command(path, "--no-remote", "--profile", b.home, "--remote-debugging-port", "0", "about:blank")
	if !options.Headed {
		cmd.Args = append(cmd.Args, "--headless")
	}
	cmd.Env = append(append(cmd.Environ(), driver.Home(b.home)...), "MOZ_CRASHREPORTER_DISABLE=1")
	cmd.SysProcAttr = webdriver.DiesWithParent
	stderr, err := cmd.StderrPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	b.cmd = cmd
	defer time.AfterFunc(driver.CallTimeout, func() { _ = cmd.Process.Kill() }).Stop()
	url, err := listeningURL(stderr)
	if err != nil {
		return err
	}
	if b.conn, err = dial(url+"/session", b.record); err != nil {
		return err
	}
	if err := b.conn.call("session.new", params{"capabilities": params{}}, nil); err != nil {
		return err
	}
	return b.subscribe()
}

func listeningURL(stderr io.Reader) (string, error) {
	var said []string
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if url, ok := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); ok {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return url, nil
		}
		said = append(said, lines.Text())
	}
	return "", errors.New("it exited: " + strings.Join(said, "\n"))
}

// Close kills the browser: its profile is thrown away, and its other processes
// leave when their parent does.
func (b *browser) Close() error {
	if b.conn != nil {
		b.conn.close()
	}
	if b.cmd != nil {
		_ = b.cmd.Process.Kill()
		_ = b.cmd.Wait()
	}
	return os.RemoveAll(b.home)
}
