//go:build !js

package agent

import (
	"slices"
	"testing"
)

func TestOnWindowsABackslashSeparatesFolders(t *testing.T) {
	for line, want := range map[string][]string{
		`C:\tools\qwen.cmd --acp`:                  {`C:\tools\qwen.cmd`, "--acp"},
		`"C:\Program Files\o'brien\new.cmd" C:\a\`: {`C:\Program Files\o'brien\new.cmd`, `C:\a\`},
		`DIR=C:\tmp '\\server\my share\qwen.cmd'`:  {`DIR=C:\tmp`, `\\server\my share\qwen.cmd`},
	} {
		env, args, err := split(line, "windows")
		if got := slices.Concat(env, args); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives %q (%v)", line, got, err)
		}
	}
	if _, args, _ := split(`my\ agent`, "linux"); !slices.Equal(args, []string{"my agent"}) {
		t.Errorf("on Linux, an escaped space gives %q", args)
	}
}
