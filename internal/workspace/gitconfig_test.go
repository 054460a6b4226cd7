//go:build !js

package workspace

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
)

// Git is the judge of what a config says.
func TestGitFindsOnlyHarmlessSettingsInAHarmlessConfig(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"[core]\n", "[core]\n", "[remote \"a\"]\n", "[User]\r\n", "\tbare = true\n", "\tbare = true\n", "url = a\n", "name = b\n", "# note\n",
		"pager = x\n", "[core] pager = x\n", "[core.a]\n", "# note\\\n", "bare = \\\n", "url = ext:\"\":x\n", "bare = a\rpager = x\n", "\uFEFF", "[remote \"a\\\"]\n",
	})
	passed := 0
	seeded.Check(t, func(t *rapid.T) {
		config := strings.Join(rapid.SliceOfN(pieces, 1, 4).Draw(t, "config"), "")
		if doubtfulSettings(config) != nil {
			return
		}
		list := exec.Command("git", "config", "--file", "-", "--null", "--list")
		list.Stdin = strings.NewReader(config)
		out, _ := list.Output() // what git cannot read runs nothing
		for setting := range strings.SplitSeq(strings.TrimSuffix(string(out), "\x00"), "\x00") {
			key, value, found := strings.Cut(setting, "\n")
			if names := strings.Split(key, "."); found && (!slices.Contains(harmlessKeys, names[0]+"."+names[len(names)-1]) || strings.Contains(value, "::")) {
				t.Fatalf("git reads %q in %q", setting, config)
			} else if found {
				passed++
			}
		}
	})
	if passed == 0 {
		t.Error("no generated config is harmless")
	}
}
