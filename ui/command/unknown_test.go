package command

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/testkit/seeded"
)

var gated = []Command{{Name: "compact"}, {Name: "permission", Load: func() ([]SelectOption, error) { return nil, nil }}}

func classify(draft string) (path, alike bool) {
	typed, _ := parseLine(draft)
	path = isPath(typed.name)
	_, alike = lookAlike(gated, draft, path)
	return path, alike
}

func TestAPathIsNotACommand(t *testing.T) {
	for draft, want := range map[string]bool{
		"/tmp is full, why?": true, "/usr/bin/env python": true, "/etc, again": true, "/tmp满了": true, "/Users has two": true, "/notes.txt": true, "// a comment": true,
		"/permissions/index.ts": true, "/": false, "/comapct now": false, "/compact.": false, "/tmpl": false, "/压缩": false,
	} {
		if path, alike := classify(draft); path != want || alike {
			t.Errorf("%q: path %v, look-alike %v", draft, path, alike)
		}
	}
}

func TestASlipInAGatedCommandIsALookAlike(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		name := []rune("permission")
		at := rapid.IntRange(0, len(name)-1).Draw(t, "at")
		slip := rapid.SampledFrom([]string{"", "x", "е", "Ｐ", "\u200b" + string(name[at]), string(name[at]) + "s"}).Draw(t, "slip")
		draft := rapid.SampledFrom([]string{"/", " ／", "/ "}).Draw(t, "slash") + string(name[:at]) + slip + string(name[at+1:]) + " danger-full-access"
		if _, alike := classify(draft); !alike {
			t.Fatalf("%q is no look-alike", draft)
		}
	})
	for _, draft := range []string{"//permission full", "/permission/danger-full-access", "/permission.full", "/permission=full"} {
		if _, alike := classify(draft); !alike {
			t.Errorf("%q is no look-alike", draft)
		}
	}
}
