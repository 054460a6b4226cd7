//go:build !js

// Package webkit drives WebKitGTK's MiniBrowser over classic WebDriver.
package webkit

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing/fstest"
	"time"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
	"github.com/interlock/interlock/ui/uitest/internal/webdriver"
)

type browser struct {
	home     string
	programs []*exec.Cmd
	server   *http.Server
	proxy    proxy
	session  session

	// mu is held for the whole of a tab's call, since a session has one current window.
	mu      sync.Mutex
	current *tab
	devices devices
	// first is the window that the session began with. It stays open, or the session
	// would end with its last tab.
	first string
}

// A click counts as the next of a run if it is on the same pixel, however slow the
// machine is.
const gtkSettings = `[Settings]
gtk-double-click-distance=1
gtk-double-click-time=600000
`

// Launch starts MiniBrowser, which has no headless mode, under Xvfb.
func Launch(options driver.Options) (driver.Browser, error) {
	path, err := exec.LookPath(cmp.Or(os.Getenv("UITEST_WEBKIT"), "WebKitWebDriver"))
	if err != nil {
		return nil, fmt.Errorf("%w: install it (on Debian, apt-get install webkit2gtk-driver xvfb) or set UITEST_WEBKIT to its path", err)
	}
	home, err := os.MkdirTemp("", "uitest-webkit-")
	if err != nil {
		return nil, err
	}
	b := &browser{home: home, devices: devices{held: map[string]bool{}}}
	if err := b.start(path, options); err != nil {
		_ = b.Close()
		return nil, fmt.Errorf("starting %s: %w", path, err)
	}
	return b, nil
}

func (b *browser) start(path string, options driver.Options) error {
	display, err := b.startDisplay()
	if err != nil {
		return err
	}
	locale, err := b.locale(options.Languages)
	if err != nil {
		return err
	}
	if err := os.CopyFS(b.home, fstest.MapFS{"gtk-3.0/settings.ini": {Data: []byte(gtkSettings)}}); err != nil {
		return err
	}
	if err := b.startDriver(path, append(locale, "DISPLAY="+display)); err != nil {
		return err
	}
	proxy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	b.server = &http.Server{Handler: &b.proxy}
	go func() { _ = b.server.Serve(proxy) }()

	var created struct{ SessionID string }
	err = b.session.post("", params{"capabilities": params{"alwaysMatch": params{
		// With "eager", a navigation that changes process may return before it has begun.
		"pageLoadStrategy": "normal",
		"timeouts":         params{"script": driver.CallTimeout.Milliseconds()},
		"proxy":            params{"proxyType": "manual", "httpProxy": proxy.Addr().String(), "sslProxy": proxy.Addr().String()},
		"webkitgtk:browserOptions": params{"args": []string{
			"--automation",
			"--enable-smooth-scrolling=false",
			"--enable-page-cache=false",
			"--enable-mock-capture-devices=" + strconv.FormatBool(options.Microphone),
		}},
	}}}, &created)
	if err != nil {
		return err
	}
	b.session += session("/" + created.SessionID)
	return b.session.get("/window", &b.first)
}

func (b *browser) run(cmd *exec.Cmd) error {
	cmd.SysProcAttr, cmd.WaitDelay = webdriver.DiesWithParent, time.Second
	if err := cmd.Start(); err != nil {
		return err
	}
	b.programs = append(b.programs, cmd)
	return nil
}

func (b *browser) startDisplay() (string, error) {
	cmd := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1920x1200x24")
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := b.run(cmd); err != nil {
		return "", err
	}
	number, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		return "", fmt.Errorf("reading the display from Xvfb: %w", err)
	}
	return ":" + strings.TrimSpace(number), nil
}

// locale returns the environment for a language. WebKit takes it from the name of
// the C library's locale, so the neutral one is given that name.
func (b *browser) locale(languages []string) ([]string, error) {
	if len(languages) == 0 {
		return nil, errors.New("no language is set")
	}
	name := strings.ReplaceAll(languages[0], "-", "_") + ".UTF-8"
	return []string{"LOCPATH=" + b.home, "LC_ALL=" + name}, os.Symlink("/usr/lib/locale/C.utf8", filepath.Join(b.home, name))
}

// startDriver returns once the driver listens. It neither picks a port nor says when
// it is ready.
func (b *browser) startDriver(path string, env []string) error {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	addr := free.Addr().(*net.TCPAddr)
	_ = free.Close()

	cmd := exec.Command(path, "--host=127.0.0.1", "--port="+strconv.Itoa(addr.Port))
	// Nothing of the user's desktop is passed on: no display, bus or settings.
	cmd.Env = append(append(env, driver.Home(b.home)...), "PATH="+os.Getenv("PATH"), "XDG_RUNTIME_DIR="+b.home,
		"DBUS_SESSION_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory", "MESA_SHADER_CACHE_DISABLE=true")
	output, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	cmd.Stderr = cmd.Stdout
	if err := b.run(cmd); err != nil {
		return err
	}
	var said strings.Builder
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_, _ = io.Copy(&said, output)
	}()
	for timeout := time.After(driver.CallTimeout); ; {
		conn, err := net.Dial("tcp", addr.String())
		if err == nil {
			b.session = session("http://" + addr.String() + "/session")
			return conn.Close()
		}
		select {
		case <-exited:
			return errors.New("it exited: " + said.String())
		case <-timeout:
			return err
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// Close ends the driver and the display. The browser leaves with either.
func (b *browser) Close() error {
	if b.first != "" {
		_ = b.session.delete("")
	}
	for _, cmd := range b.programs {
		_ = cmd.Process.Signal(os.Interrupt) // so that Xvfb removes its socket
		_ = cmd.Wait()
	}
	if b.server != nil {
		_ = b.server.Close()
	}
	return os.RemoveAll(b.home)
}
