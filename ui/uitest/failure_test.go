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
	cmd := exec.Command("go", "test", "-json", "-timeout=2m", "-tags=slow", "-skip", "Skipped", "./testdata/failing")
	cmd.Env = append(cmd.Environ(), "UITEST_ARTIFACTS="+artifacts, "UITEST_HEADED=0", "UITEST_ENV=UNSET, SPEC_CHOSEN", "SPEC_CHOSEN=1", "SPEC_OTHER=2")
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
		"TestWrongName":    {"<fail>", "spec_test.go:23: waited", `button "Send"`, "nothing matches", `  button "Save"`, "screenshot: " + artifacts},
		"TestDisabled":     {"<fail>", "it is disabled"},
		"TestConsoleError": {"<fail>", "browser console: something broke"},
		"TestInaccessible": {"<fail>", "button-name"},
		"TestLeaks":        {"<fail>", "usage to return to"},
		"TestPanics":       {"<fail>", "panic: in a handler"},

		"TestPanicsInAListener": {"<fail>", "panic: in a listener"},
		"TestExits":             {"<fail>", "os.Exit(0)"},
		"TestReloads":           {"<fail>", "was reloaded"},
		"TestAfterThePanics":    {"<pass>", `console.log: seen {"n":1}`, `chosen="1" other=""`},
		"TestTagged":            {"<fail>", "the tag was seen"},
		"TestPauses":            {"<fail>", "UITEST_HEADED=1"},
		"TestMisspeltRole":      {"<fail>", "not an ARIA role"},
		"TestMisspeltProperty":  {"<fail>", "undefined"},
		"TestNewKey":            {"<fail>", "CompoID"},

		"TestWrongElement/unchecked":   {"<fail>", "to be unchecked"},
		"TestWrongElement/value":       {"<fail>", "to be a field"},
		"TestWrongElement/description": {"<fail>", `it has "Hint"`},
		"TestWrongElement/option":      {"<fail>", `it offers ["On"]`},
		"TestWrongElement/files":       {"<fail>", "it takes one file"},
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
	if runs := strings.Count(story["TestPasses"], "<run>"); runs != 1 {
		t.Errorf("a spec before the panics ran %d times", runs)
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

// With no other spec selected, the tag decides whether the browser starts at all.
func TestATagInGOFLAGSSelectsItsSpecs(t *testing.T) {
	cmd := exec.Command("go", "test", "-run", "Tagged", "./testdata/failing")
	cmd.Env = append(cmd.Environ(), "GOFLAGS=-tags=other,slow")
	if output, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(output), "the tag was seen") {
		t.Errorf("%v: %s", err, output)
	}
}
