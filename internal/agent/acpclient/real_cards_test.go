//go:build agents && linux

package acpclient

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// keepsItsWord approves some calls, with no sandbox so that each gets a card. The
// cards of the edits, applied to the project as it was, must give it as it is.
func (f realFixture) keepsItsWord(project files, edits int, calls ...agenttest.Call) {
	f.confinement, f.Answer = noSandbox, agenttest.Approve
	agenttest.WriteFiles(f.t, f.workspace, project)
	f.turn("Please edit", calls...)
	for _, card := range f.Entries(transcript.Request) {
		diffs := slices.DeleteFunc(slices.Clone(card.Diffs), func(diff transcript.Diff) bool { return diff.Action == transcript.Read })
		if len(diffs) == 0 {
			continue
		}
		var err error
		if project, err = applied(project, diffs); err != nil || strings.Contains(notes(diffs), "own account") {
			f.t.Fatalf("%v, for %+v", err, diffs)
		}
		if next := f.Entries()[card.Seq+1]; next.Kind != transcript.Tool || next.Status != transcript.Done || !cmp.Equal(next.Diffs, card.Diffs) {
			f.t.Errorf("below the card %+v stands %+v", card, next)
		}
		edits--
	}
	if diff := cmp.Diff(project, filesIn(f.workspace)); diff != "" || edits != 0 {
		f.t.Errorf("%d cards are missing. The project (-cards +disk):\n%s", edits, diff)
	}
}

func TestRealAgentsEditAsTheirCardsSay(t *testing.T) {
	eachReal(t, preset.WorkspaceWrite, func(t *testing.T, f realFixture) {
		if f.model.Replace == nil {
			t.Skip("it only has patches")
		}
		const three, crlf = "one\ntwo\nthree\n", byteOrderMark + "one\r\ntwo\r\nthree\r\n"
		project := files{
			"over": three, "over-crlf": crlf, "crlf": crlf, "cut": three, "cut-crlf": crlf, "all": "x 1\nx 2\nx 3\nx 4\n", "cut-all": "a x\nx b\n",
			"indented": "\ta\n\tb\n", "mixed": "one\r\ntwo\nthree\r\n",
		}
		at := func(name string) string { return filepath.Join(f.workspace, name) }
		// Most agents refuse to change a file that they have not read.
		calls := []agenttest.Call{f.model.Write(at("sub/new"), "  new\n")}
		write := func(name, text string) { calls = append(calls, f.model.Read(at(name)), f.model.Write(at(name), text)) }
		replace := func(name, from, to string, all bool) {
			calls = append(calls, f.model.Read(at(name)), f.model.Replace(at(name), from, to, all))
		}
		write("over", "fresh\n")
		write("over-crlf", "a\nb\n")
		replace("crlf", "one\ntwo", "1\n2\nmore", false)
		replace("mixed", "three", "3", false)
		replace("cut", "two", "", false)
		replace("cut-crlf", "two", "", false)
		replace("all", "x", "$$y", true)
		replace("cut-all", "x", "", true)
		replace("indented", "b", "$&", false)
		f.keepsItsWord(project, len(project)+1, calls...)
	})
}

func TestRealAgentsPatchAsTheirCardsSay(t *testing.T) {
	eachReal(t, preset.WorkspaceWrite, func(t *testing.T, f realFixture) {
		if f.model.Patch == nil {
			t.Skip("it has no patches")
		}
		f.env = append(f.env, agenttest.OpenCodePatches)
		var calls []agenttest.Call
		for _, sections := range []string{
			"*** Add File: new\n+  new", "*** Add File: over\n+fresh",
			"*** Update File: hunks\n@@\n-a\n+A\n@@ 8\n-b\n+B\n*** Delete File: gone",
			"*** Update File: source\n*** Move to: lost\n@@\n-old\n+new",
			"*** Update File: same\n*** Move to: sub/moved\n@@\n same\n*** Add File: z\n+z",
			"*** Update File: crlf\n@@\n-two\n+2", "*** Update File: unended\n@@\n-one\n+1",
			"*** Update File: blank\n@@\n-a\n+A", "*** Update File: indented\n@@ if\n \tb\n+\tc",
		} {
			calls = append(calls, f.model.Patch(sections))
		}
		f.keepsItsWord(files{
			"over": "one\ntwo\nthree\n", "hunks": "a\nb\n1\n2\n3\n4\n5\n6\n7\n8\nb\n", "gone": "bye\n", "source": "1\nold\n2\n", "lost": "lost\n",
			"same": "same\n", "crlf": byteOrderMark + "one\r\ntwo\r\n", "unended": "one\ntwo", "blank": "a\nb\n\n", "indented": "\tb\n\tif\n\tb\nend\n",
		}, len(calls), calls...)
	})
}

func TestRealAgentsGetANewCardIfAFileChanges(t *testing.T) {
	eachReal(t, preset.WorkspaceWrite, func(t *testing.T, f realFixture) {
		f.confinement = noSandbox
		f.Answer = func(_ context.Context, card transcript.Entry) bool {
			agenttest.WriteFiles(t, f.workspace, files{"new": "mine\n"})
			return card.Diffs[0].Action == transcript.Create
		}
		f.turn("Please write", f.write("new"))
		if again := summary(f.cards(2)[1].Diffs); !strings.HasPrefix(again, "modify new: -mine +hello") || read(f.workspace, "new") != "mine\n" {
			t.Errorf("the second card has %q, and the file %q", again, read(f.workspace, "new"))
		}
	})
}
