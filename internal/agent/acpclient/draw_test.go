//go:build linux

package acpclient

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/acp-go-sdk"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/internal/testkit/seeded"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func (f *fixture) symlink(target, name string) {
	f.t.Helper()
	path := filepath.Join(f.workspace, name)
	_ = os.Remove(path) // there may be none
	if err := os.Symlink(target, path); err != nil {
		f.t.Fatal(err)
	}
}

// cardFor plays steps, in which $P is the project and $H the user's home.
func (f *fixture) cardFor(steps []string) transcript.Entry {
	f.t.Helper()
	before := len(f.Entries(transcript.Request))
	f.play(strings.NewReplacer("$P", f.workspace, "$H", f.home).Replace(strings.Join(steps, "\n")))
	return f.cards(before + 1)[before]
}

// shape is a call, the summary of its card, and words of the notes on it, if any.
type shape struct {
	steps      []string
	want, note string
}

func (f *fixture) expect(t *testing.T, diffs []transcript.Diff, s shape) {
	t.Helper()
	got, note := strings.ReplaceAll(summary(diffs), f.home, "$H"), notes(diffs)
	if got != s.want || !strings.Contains(note, s.note) || s.note == "" && note != "" {
		t.Errorf("got  %.300q, with the note %q\nwant %q, with %q", got, note, s.want, s.note)
	}
}

func TestACardIsDrawnAgainstTheDisk(t *testing.T) {
	const three, bom = "one\ntwo\nthree\n", byteOrderMark
	update := func(path, old, text string) object { return diffItem(path, old, text, "update") }
	whole := func(path string, old any, text, kind string) []string {
		return asks(editOf(path, diffItem(path, old, text, kind)))
	}
	for program, shapes := range map[string]map[string]shape{
		"claude-agent-acp": {
			"create":          {asks(claudeWrite("$P/sub/new", "a\n")), "create sub/new: +a", ""},
			"create by edit":  {asks(claudeEdit("$P/new", "", "a\n", false)), "create new: +a", ""},
			"overwrite":       {asks(claudeWrite("$P/three", "a\n")), "modify three: -one -two -three +a", ""},
			"overwrite CRLF":  {asks(claudeWrite("crlf", "a\n")), "modify crlf: -" + bom + "one\r -two\r +" + bom + "a", ""},
			"edit":            {asks(claudeEdit("three", "w", "o", false)), "modify three: -two +too", ""},
			"edit CRLF":       {asks(claudeEdit("crlf", "two\n", "2\n3\n", false)), "modify crlf: -two\r +2\r +3\r", ""},
			"cut a line":      {asks(claudeEdit("three", "two", "", false)), "modify three: -two", ""},
			"replace all":     {asks(claudeEdit("four", "x", "y", true)), "modify four: -x -x -x -x +y +y +y +y", ""},
			"ambiguous":       {asks(claudeEdit("four", "x", "y", false)), "modify four: -x +y", "more than once"},
			"not found":       {asks(claudeEdit("three", "six", "6", false)), "modify three: -six +6", "not in the file"},
			"missing":         {asks(claudeEdit("new", "a", "b", false)), "modify new: -a +b", "does not exist"},
			"mixed endings":   {asks(claudeEdit("mixed", "a", "1\n2", false)), "modify mixed: -a +1 +2", "line endings"},
			"vast":            {asks(claudeEdit("long", "line", "a longer line than that", true)), "modify long: -line +a longer line than that", "too large"},
			"binary":          {asks(claudeWrite("binary", "a\n")), "modify binary: +a", "not UTF-8"},
			"huge":            {asks(claudeWrite("huge", "a\n")), "modify huge: +a", "too much to show"},
			"long":            {asks(claudeWrite("long", "a\n")), "modify long: +a", "too much to show"},
			"pipe":            {asks(claudeWrite("pipe", "a\n")), "modify pipe: +a", "not a regular file"},
			"device":          {asks(claudeWrite("/dev/zero", "a\n")), "modify /dev/zero: +a", "not a regular file"},
			"under a file":    {asks(claudeWrite("three/x", "a\n")), "three/x: +a", "could not be read"},
			"link":            {asks(claudeEdit("alias", "two", "2", false)), "modify alias → three: -two +2", ""},
			"linked folder":   {asks(claudeWrite("deep/f", "b\n")), "modify deep/f → sub/dir/f: -f +b", ""},
			"dangling link":   {asks(claudeWrite("dangling", "a\n")), "create dangling → nowhere: +a", ""},
			"loop":            {asks(claudeWrite("loop", "a\n")), "modify loop → loop: +a", "not a regular file"},
			"dots after link": {asks(claudeWrite("deep/../three", "a\n")), "deep/../three → sub/three: +a", "either of two"},
			"outside":         {asks(claudeWrite("key", "a\n")), "modify key → $H/.ssh/id: +a", "not read"},
			"new outside":     {asks(claudeWrite("$H/new", "a\n")), "create $H/new: +a", ""},
			"read":            {asks(readOf("$P/three")), "read three:", ""},
			"read a link":     {asks(readOf("$P/key", "$H/.ssh/id")), "read key → $H/.ssh/id:", ""},
		},
		"codex-acp": {
			"create":    {codexPatch("$P/new", diffItem("$P/new", nil, "a\n", "add")), "create new: +a", ""},
			"overwrite": {codexPatch("three", diffItem("three", nil, "a\n", "add")), "modify three: -one -two -three +a", ""},
			"hunks": {
				codexPatch("three", update("three", "one\n", "1\n"), update("three", "three\n", "3\n")), "modify three: -one +1 -three +3", "",
			},
			"CRLF":          {codexPatch("crlf", update("crlf", "two\r\n", "2\r\n")), "modify crlf: -two\r +2\r", ""},
			"ambiguous":     {codexPatch("four", update("four", "x\n", "y\n")), "modify four: -x +y", "more than once"},
			"delete":        {codexPatch("three", diffItem("three", three, "", "delete")), "delete three: -one -two -three", ""},
			"delete a link": {codexPatch("alias", diffItem("alias", three, "", "delete")), "delete alias → three:", "Only the link"},
			"delete long":   {codexPatch("long", diffItem("long", "", "", "delete")), "delete long:", "too much to show"},
			"move":          {codexPatch("three new", update("new", "", "")), "move three new:", ""},
			"move a link":   {codexPatch("alias new", update("new", "", "")), "move alias new:", "leads to three"},
			"move onto": {
				codexPatch("three four", update("four", "two\n", "2\n")), "delete four: -x -x -x -x\nmove three four: -two +2", "contents are lost",
			},
			"move or edits": {
				codexPatch("three twin", update("twin", "two\n", "2\n")), "delete twin: -two\nmove three twin: -two +2", "may instead",
			},
			"skipped diff": {codexPatch("huge three", update("three", "two\n", "2\n")), "huge:\nmodify three: -two +2", "does not say"},
			"only listed":  {codexPatch("new huge", diffItem("new", nil, "a\n", "add")), "create new: +a\nhuge:", "does not say"},
		},
		"gemini": {
			"create":    {whole("$P/new", "", "a\n", "add"), "create new: +a", ""},
			"empty it":  {whole("three", three, "", "delete"), "modify three: -one -two -three", ""},
			"edit CRLF": {whole("crlf", bom+"one\ntwo\n", bom+"one\n2\n", "modify"), "modify crlf: -two\r +2\r", ""},
			"drops BOM": {whole("crlf", bom+"one\r\ntwo\r\n", "one\ntwo\n", "modify"), "modify crlf: -" + bom + "one\r +one\r", ""},
			"stale":     {whole("three", "one\ntwo\n", "one\n2\n", "modify"), "modify three: -two -three +2", "another version"},
		},
		"qwen": {
			"overwrite": {whole("$P/three", three, "a\n", ""), "modify three: -one -two -three +a", ""},
			"edit CRLF": {whole("crlf", "one\ntwo\n", "one\n2\n", ""), "modify crlf: -two\r +2\r", ""},
		},
		"opencode": {
			"indented":    {opencodeCall("$P/new", object{"filePath": "new", "content": "  a\n"}, diffItem("new", "", "a\n", "")), "create new: +  a", ""},
			"edit CRLF":   {opencodeEdit("crlf", "two\n", "2\n", false), "modify crlf: -two\r +2\r", ""},
			"cut a line":  {opencodeEdit("three", "two", "", false), "modify three: -two +", ""},
			"patterns":    {opencodeEdit("three", "two", "$$($&)", true), "modify three: -two +$(two)", ""},
			"no patterns": {opencodeEdit("three", "two", "$$", false), "modify three: -two +$$", ""},
			"far pattern": {opencodeEdit("three", "two", "$'", true), "modify three: -two +$'", "patterns"},
			"overwrite": {
				opencodePatch("three", "*** Add File: three\n+a", diffItem("three", three, "a\n"+three, "")), "modify three: -one -two -three +a", "",
			},
			"delete": {opencodePatch("three", "*** Delete File: three"), "delete three: -one -two -three", ""},
			"move onto": {
				opencodePatch("three", "*** Update File: three\n*** Move to: twin\n@@\n-one\n+1"), "delete twin: -two\nmove three twin: -one +1", "lost",
			},
			"after the end": {
				opencodePatch("three", "*** Update File: three\n@@\n-three\n+3\n*** End of File\n@@\n+4"), "modify three: -three +3 +4", "",
			},
			"one file twice": {
				opencodePatch("three", "*** Update File: three\n@@\n-one\n+1\n*** Update File: three\n@@\n-three\n+3"),
				"modify three: -one +1\nmodify three: -1 +one -three +3", "",
			},
			"link, then file": {opencodePatch("alias", "*** Delete File: alias\n*** Add File: alias\n+a"), "delete alias → three:\ncreate alias: +a", "Only the link"},
			"read":            {[]string{tell(withMembers(readOf("$P/key"), object{"rawInput": object{"filePath": "key"}})), askAbout(object{"locations": []object{}})}, "read key → $H/.ssh/id:", ""},
		},
		"stranger": {
			"whole file": {whole("three", three, "one\n", ""), "modify three: -two -three", ""},
			"part":       {whole("three", "two", "2", ""), "modify three: -two +2", "cannot tell"},
			"not new":    {whole("twin", nil, "a\n", ""), "modify twin: -two +a", "no old text"},
			"emptied":    {whole("twin", "two\n", "", ""), "modify twin: -two", "empties the file or deletes"},
			"delete":     {asks(object{"title": "Remove", "kind": "delete", "locations": locations("twin")}), "delete twin: -two", ""},
			"move":       {asks(object{"title": "Move", "kind": "move", "locations": locations("twin", "new")}), "twin:\nnew:", "to it. It exists"},
			"folder":     {asks(object{"title": "Remove", "kind": "delete", "locations": locations("sub")}), "delete sub:", "a folder with 1 file in it, at any depth."},
			"one file twice": {
				asks(editOf("new", diffItem("new", nil, "a\n", ""), diffItem("./new", "a\n", "b\n", ""))), "create new: +a\nmodify new: -a +b", "",
			},
			"after a doubt": {
				asks(editOf("twin", diffItem("twin", "w", "o", ""), diffItem("twin", "two\n", "2\n", ""))), "modify twin: -w +o\nmodify twin: -two +2", "not known",
			},
		},
	} {
		f := open(t, program, preset.FullAccess)
		agenttest.WriteFiles(t, f.home, files{".ssh/id": "decoy\n"})
		agenttest.WriteFiles(t, f.workspace, files{
			"three": three, "twin": "two\n", "four": "x\nx\nx\nx\n", "crlf": bom + "one\r\ntwo\r\n", "mixed": "a\r\nb\n", "sub/dir/f": "f\n",
			"binary": "\x00\xff", "long": strings.Repeat("line\n", maxRequest/4), "huge": strings.Repeat("x", limits.FileBytes+1),
		})
		for name, target := range map[string]string{"alias": "three", "deep": "sub/dir", "dangling": "nowhere", "loop": "loop", "key": f.home + "/.ssh/id"} {
			f.symlink(target, name)
		}
		if err := syscall.Mkfifo(f.workspace+"/pipe", 0o600); err != nil {
			t.Fatal(err)
		}
		for name, s := range shapes {
			t.Run(program+"/"+name, func(t *testing.T) { f.expect(t, f.cardFor(s.steps).Diffs, s) })
		}
	}
}

func TestAConfinedAgentLearnsNothingOfFilesOutside(t *testing.T) {
	f := open(t, "codex-acp", preset.WorkspaceWrite)
	agenttest.WriteFiles(t, f.home, files{"id": "decoy\n", "decoy-name": "decoy\n"})
	agenttest.WriteFiles(t, f.workspace, files{"mine": "a\n"})
	f.symlink(f.home+"/id", "key")
	f.symlink(f.home, "home")
	if err := os.Symlink("decoy-name", f.home+"/link"); err != nil {
		t.Fatal(err)
	}
	add := func(path string) []string { return codexPatch(path, diffItem(path, nil, "a\n", "add")) }
	for _, s := range []shape{
		{steps: add("$H/id"), want: "$H/id: +a"},
		{steps: add("$H/absent"), want: "$H/absent: +a"},
		{steps: add("$H/link"), want: "$H/link: +a"},
		{steps: add("key"), want: "key → $H/id: +a"},
		{steps: add("home/link"), want: "home/link → $H/link: +a"},
		{steps: add("../" + filepath.Base(f.home) + "/id"), want: "$H/id: +a"},
		{steps: add("/proc/self/root$P/mine"), want: "/proc/self/root" + f.workspace + "/mine: +a"},
		{steps: codexPatch("home/id", diffItem("home/id", "", "", "delete")), want: "delete home/id → $H/id:"},
		{steps: codexPatch("key new", diffItem("new", "", "", "update")), want: "move key new:"},
		{steps: codexPatch("mine key", diffItem("key", "", "", "update")), want: "move mine key → $H/id:"},
	} {
		// Codex marks a request for an MCP tool, which gets a card even in the sandbox.
		steps := slices.Clone(s.steps)
		steps[1] = strings.Replace(steps[1], "{", `{"_meta":{"is_mcp_tool_approval":true},`, 1)
		s.note = "another file or none"
		f.expect(t, f.cardFor(steps).Diffs, s)

		f.play(strings.NewReplacer("$P", f.workspace, "$H", f.home).Replace(strings.Join(s.steps, "\n")))
		rows := f.Entries(transcript.Tool)
		f.expect(t, rows[len(rows)-1].Diffs, s)
	}
	if all := fmt.Sprint(f.Entries()); strings.Contains(all, "decoy") {
		t.Errorf("the transcript has a decoy: %s", all)
	}
}

func TestOnlySoManyFilesAreRead(t *testing.T) {
	var changes []change
	for i := range maxFiles + 1 {
		changes = append(changes, write(fmt.Sprint(i), "a\n"))
	}
	diffs := disk{project: new(workspace.Set).At(t.TempDir())}.draw(changes).diffs
	if last := diffs[maxFiles:]; diffs[maxFiles-1].Action != transcript.Create || last[0].Action != "" || !strings.Contains(notes(last), "too many") {
		t.Errorf("got %+v", diffs[maxFiles-1:])
	}
}

func updateIn(t interface{ Fatal(...any) }, step string) (update acp.SessionUpdate) {
	if err := json.Unmarshal([]byte(strings.TrimPrefix(step, "send ")), &update); err != nil {
		t.Fatal(err)
	}
	return update
}

// callIn returns the call that some steps leave the host with.
func callIn(t *rapid.T, steps []string) tool {
	f := newFeed(agenttest.NewSession(preset.ReadOnly))
	last := len(steps) - 1
	for _, step := range steps[:last] {
		f.update(updateIn(t, step), func(*tool) {})
	}
	var request acp.RequestPermissionRequest
	if err := json.Unmarshal([]byte(strings.Replace(steps[last], "ask {", `{"sessionId":"s","options":[],`, 1)), &request); err != nil {
		t.Fatal(err)
	}
	return f.requested(request, func(*tool) {})
}

// The edit is made on a list of lines, and then told in each agent's own way.
func TestACardAppliedToTheDiskGivesTheEditsResult(t *testing.T) {
	dir := t.TempDir()
	project := disk{project: new(workspace.Set).At(dir)}
	words := rapid.SampledFrom([]string{"a", "  b", "-c", "+d", "@@ 中", `\ e`})
	var checked, doubted int
	seeded.Check(t, func(r *rapid.T) {
		lines := rapid.SliceOfN(words, 1, 14).Draw(r, "lines")
		start := rapid.IntRange(0, len(lines)-1).Draw(r, "start")
		end := rapid.IntRange(start+1, len(lines)).Draw(r, "end")
		added := rapid.SliceOfN(words, 1, 3).Draw(r, "added")
		mark, ending := rapid.SampledFrom([]string{"", byteOrderMark}).Draw(r, "mark"), rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(r, "ending")
		join := func(lines []string, ending string) string { return strings.Join(lines, ending) + ending }
		edited := slices.Concat([]string{"top"}, lines[:start], added, lines[end:])
		from, to, all := lines[start:end], added, append([]string{"top"}, lines...)
		before := files{"f": mark + join(all, ending), "other": "lost\n"}
		agenttest.WriteFiles(t, dir, before)

		result := files{"f": mark + join(edited, ending), "other": "lost\n"}
		everywhere := files{"f": strings.ReplaceAll(before["f"], lines[start], "new"), "other": "lost\n"}
		hunk := func(path string) object { return diffItem(path, join(from, ending), join(to, ending), "update") }
		for _, c := range []struct {
			agent profile
			steps []string
			want  files
		}{
			{claude, asks(claudeEdit("f", join(from, "\n"), join(to, "\n"), false)), result},
			{claude, asks(claudeEdit("f", lines[start], "new", true)), everywhere},
			{claude, asks(claudeWrite("f", join(edited, ending))), result},
			{opencode, opencodeEdit("f", join(from, "\n"), join(to, "\n"), false), result},
			{qwen, asks(editOf("f", diffItem("f", join(all, "\n"), join(edited, "\n"), ""))), result},
			{gemini, asks(editOf("f", diffItem("f", mark+join(all, "\n"), mark+join(edited, "\n"), ""))), result},
			{codex, codexPatch("f", hunk("f")), result},
			{codex, codexPatch("f other", hunk("other")), files{"other": result["f"]}},
			{codex, codexPatch("f", diffItem("f", before["f"], "", "delete")), files{"other": "lost\n"}},
		} {
			diffs := project.draw(c.agent.changesOf(callIn(r, c.steps))).diffs
			if strings.Contains(notes(diffs), "more than once") {
				if text := join(lines, "\n"); strings.Index(text, join(from, "\n")) == strings.LastIndex(text, join(from, "\n")) {
					r.Fatalf("%s: the text is there once: %+v", c.agent.name, diffs)
				}
				doubted++
				continue
			}
			got, err := applied(before, diffs)
			if diff := cmp.Diff(c.want, got); err != nil || diff != "" {
				r.Fatalf("%s, %q: %v\n%s", c.agent.name, c.steps, err, diff)
			}
			checked++
		}
	})
	if doubted == 0 || checked < doubted {
		t.Errorf("%d cards were applied, and %d had a doubt", checked, doubted)
	}
}
