//go:build !js

package textdiff_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/internal/textdiff"
)

// patch applies hunks, and counts their signs.
func patch(t *rapid.T, before, hunks string) (after string, added, removed int) {
	var old, patched []string
	for line := range strings.Lines(before) {
		old = append(old, line)
	}
	at := 0
	for line := range strings.Lines(strings.ReplaceAll(hunks, "\n\\ No newline at end of file", "\x00")) {
		text := strings.TrimSuffix(line[1:], "\x00\n")
		switch line[0] {
		case '@':
			var from int
			if _, err := fmt.Sscanf(line, "@@ -%d", &from); err != nil {
				t.Fatal(err)
			}
			for ; at < from-1; at++ {
				patched = append(patched, old[at])
			}
		case '+':
			patched, added = append(patched, text), added+1
		default:
			if old[at] != text {
				t.Fatalf("line %d is %q, and the diff says %q", at+1, old[at], text)
			}
			if at++; line[0] == '-' {
				removed++
			} else {
				patched = append(patched, text)
			}
		}
	}
	return strings.Join(append(patched, old[at:]...), ""), added, removed
}

func TestADiffLeadsFromOneVersionToTheOther(t *testing.T) {
	text := rapid.StringMatching(`((a|b|c|)\r?\n){0,30}[ab]?`)
	seeded.Check(t, func(t *rapid.T) {
		before, after := text.Draw(t, "before"), text.Draw(t, "after")
		hunks, added, removed := textdiff.Between(before, after)
		if got, plus, minus := patch(t, before, hunks); got != after || plus != added || minus != removed {
			t.Fatalf("got %q, +%d −%d, said to be +%d −%d, from\n%s", got, plus, minus, added, removed, hunks)
		}
	})
}

func TestManySmallChangesStaySmall(t *testing.T) {
	var before, after strings.Builder
	for i := range 2000 {
		fmt.Fprintln(&before, "line", i)
		fmt.Fprintln(&after, "line", i+max(0, i%10-8)*5000)
	}
	if _, added, removed := textdiff.Between(before.String(), after.String()); added != 200 || removed != 200 {
		t.Errorf("+%d −%d, want 200 of each", added, removed)
	}
}
