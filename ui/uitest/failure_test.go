//go:build !js

package uitest_test

import (
	"bytes"
	"encoding/json"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFailedSpecExplainsItself(t *testing.T) {
	artifacts := t.TempDir()
	cmd := exec.Command("go", "test", "-json", "-skip", "Skipped", "./testdata/failing")
	cmd.Env = append(cmd.Environ(), "UITEST_ARTIFACTS="+artifacts)
	output, err := cmd.Output()
	if err == nil {
		t.Error("go test succeeded")
	}
	story := map[string]string{}
	for events := json.NewDecoder(bytes.NewReader(output)); events.More(); {
		var event struct{ Action, Test, Output string }
		if err := events.Decode(&event); err != nil {
			t.Fatal(err)
		}
		story[event.Test] += event.Output + "<" + event.Action + ">"
	}
	for test, wants := range map[string][]string{
		"TestOnTheHost":    {"<pass>"},
		"TestPasses":       {"<pass>"},
		"TestWrongName":    {"<fail>", "spec_test.go:21: waited", `button "Send"`, "nothing matches", `  button "Save"`, "screenshot: " + artifacts},
		"TestDisabled":     {"<fail>", "it is disabled"},
		"TestConsoleError": {"<fail>", "browser console: something broke"},
		"TestInaccessible": {"<fail>", "button-name"},
		"TestLeaks":        {"<fail>", "usage to return to"},
		"TestPanics":       {"panic: in a handler"},
	} {
		for _, want := range wants {
			if !strings.Contains(story[test], want) {
				t.Errorf("%s: want %q in:\n%s", test, want, story[test])
			}
		}
	}
	if runs := strings.Count(story["TestOnTheHost"], "<run>") + strings.Count(story["TestSkipped"], "<run>"); runs != 1 {
		t.Errorf("a host test and a skipped spec ran %d times between them", runs)
	}

	shots, _ := filepath.Glob(filepath.Join(artifacts, "*WrongName*"))
	if len(shots) != 1 {
		t.Fatalf("screenshots: %q", shots)
	}
	shot, _ := os.ReadFile(shots[0])
	if size, err := png.DecodeConfig(bytes.NewReader(shot)); err != nil || size.Width != 1280 {
		t.Errorf("the screenshot is %+v: %v", size, err)
	}
}

func TestAMissingBrowserIsNamedOnlyWhenNeeded(t *testing.T) {
	run := func(pattern string) (string, error) {
		cmd := exec.Command("go", "test", "-run", pattern, "./testdata/failing")
		cmd.Env = append(cmd.Environ(), "UITEST_CHROMIUM=no-such-browser")
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
	if output, err := run("OnTheHost"); err != nil {
		t.Errorf("a host test needed the browser: %s", output)
	}
	if output, err := run("Passes"); err == nil || !strings.Contains(output, `UITEST_CHROMIUM: exec: "no-such-browser"`) {
		t.Errorf("%v: %s", err, output)
	}
}

func TestAnUnknownEngineIsNamed(t *testing.T) {
	cmd := exec.Command("go", "test", "-run", "Passes", "./testdata/failing")
	cmd.Env = append(cmd.Environ(), "UITEST_ENGINE=steam")
	if output, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(output), `UITEST_ENGINE is "steam": want stock or live`) {
		t.Errorf("%v: %s", err, output)
	}
}
