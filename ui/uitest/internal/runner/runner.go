//go:build !js

// Package runner makes one go test run of two: a package's tests on the host,
// and its specs as WebAssembly in a browser.
package runner

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

// hostOnly is set for the copy of the test binary that runs the host's tests.
const hostOnly = "UITEST_HOST_ONLY"

// Main runs both kinds of test and returns the exit code.
func Main(m *testing.M, launch func() (driver.Browser, error), services func(driver.Tab) map[string]Service) (int, error) {
	flag.Parse()
	if os.Getenv(hostOnly) != "" {
		if err := os.Unsetenv(hostOnly); err != nil {
			return 0, err
		}
		return m.Run(), nil
	}
	tests, err := findTests()
	if err != nil {
		return 0, err
	}
	// go test does not know what the specs depend on, and with no log of what
	// the tests read, it caches no result.
	if err := flag.Set("test.testlogfile", ""); err != nil {
		return 0, err
	}
	if pattern := testFlag("list"); pattern != "" {
		for _, name := range tests.selected(pattern) {
			fmt.Println(name)
		}
		return m.Run(), nil
	}
	if testFlag("fuzz") != "" || len(tests.selected(testFlag("run"))) == 0 {
		return m.Run(), nil
	}

	dir, err := os.MkdirTemp("", "uitest-")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	report := &report{out: os.Stdout}
	// The specs are built, and their browser starts, while the host's tests run.
	s := &session{services: services, report: report}
	var buildErr, launchErr error
	var preparing sync.WaitGroup
	preparing.Go(func() { buildErr = s.prepare(dir) })
	preparing.Go(func() { launchErr = s.open(launch) })
	err = runHost(dir, report)
	preparing.Wait()
	defer s.close()
	if err != nil {
		return 0, err
	}
	if !report.failed || testFlag("failfast") != "true" {
		if err := cmp.Or(buildErr, launchErr); err != nil {
			return 0, err
		}
		if err := s.run(specArgs(tests)); err != nil {
			return 0, err
		}
	}
	return report.finish()
}

func testFlag(name string) string { return flag.Lookup("test." + name).Value.String() }

// runHost runs the host's tests in a child, so that its verdict can be held back.
func runHost(dir string, report *report) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	args := slices.DeleteFunc(slices.Clone(os.Args[1:]), func(arg string) bool {
		return strings.HasPrefix(arg, "-test.testlogfile=") || strings.HasPrefix(arg, "-test.coverprofile=")
	})
	profile := filepath.Join(dir, "host.cover")
	if testing.CoverMode() != "" {
		args = append([]string{"-test.coverprofile=" + profile}, args...)
	}
	cmd := exec.Command(self, args...)
	cmd.Env = append(os.Environ(), hostOnly+"=1")
	cmd.Stdout, cmd.Stderr = report, report
	var exit *exec.ExitError
	if err := cmd.Run(); errors.As(err, &exit) {
		report.failed = true
	} else if err != nil {
		return err
	}
	if covered, err := os.ReadFile(profile); err == nil {
		report.cover(string(covered))
	}
	return nil
}

// specArgs passes on the flags that mean something in a browser, and leaves out
// the tests that the host has run.
func specArgs(tests tests) []string {
	var args []string
	for _, name := range []string{"run", "v", "count", "short", "failfast", "shuffle", "fullpath", "paniconexit0"} {
		args = append(args, "-test."+name+"="+testFlag(name))
	}
	skip := "^(" + strings.Join(tests.shared, "|") + ")$"
	if pattern := testFlag("skip"); pattern != "" {
		skip += "|" + pattern
	}
	args = append(args, "-test.skip="+skip)
	if testing.CoverMode() != "" {
		args = append(args, "-test.gocoverdir=/tmp", "-test.coverprofile=/cover")
	}
	return args
}
