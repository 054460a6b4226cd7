//go:build unix

package acpclient

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/interlock/interlock/internal/testkit/agenttest"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

func (f *fixture) writeStep(name, text, meta string) string {
	return fmt.Sprintf(`call fs/write_text_file {"sessionId":"s","path":%q,"content":%q,"_meta":{%s}}`, f.workspace+"/"+name, text, meta)
}

func (f *fixture) holds(name, want string) {
	f.t.Helper()
	if got, _ := os.ReadFile(f.workspace + "/" + name); string(got) != want {
		f.t.Errorf("%s holds %q, want %q", name, got, want)
	}
}

func TestAWriteThatThePresetDoesNotCoverAsks(t *testing.T) {
	f := open(t, "qwen", preset.WorkspaceWrite)
	agenttest.WriteFiles(t, f.workspace, map[string]string{".git/config": ""})
	for link, target := range map[string]string{"out": t.TempDir(), "config": ".git/config"} {
		if err := os.Symlink(target, filepath.Join(f.workspace, link)); err != nil {
			t.Fatal(err)
		}
	}
	f.play(f.writeStep("covered", "new", ""))
	f.holds("covered", "new")

	names := []string{"../outside", "out/file", "out/../sibling", ".git/config", "config"}
	for _, name := range names {
		f.play(f.writeStep(name, "new", ""))
		f.holds(name, "")
	}
	f.switchTo(preset.ReadOnly)
	f.play(f.writeStep("covered", "newer", ""))
	f.holds("covered", "new")
	if asked := f.Entries(transcript.Request); len(asked) != len(names)+1 || !strings.Contains(asked[len(names)].Diffs[0].Hunks, "+newer") {
		t.Errorf("asked %+v", asked)
	}
	f.Answer = agenttest.Approve
	f.play(f.writeStep("../outside", "approved", ""))
	f.holds("../outside", "approved")
}

func TestAProtectedFolderMayNotOverlapTheWorkspace(t *testing.T) {
	parent := t.TempDir()
	work, link := filepath.Join(parent, "work"), filepath.Join(t.TempDir(), "link")
	agenttest.WriteFiles(t, work, map[string]string{"plugins/a.js": ""})
	if err := os.Symlink(filepath.Join(work, "plugins"), link); err != nil {
		t.Fatal(err)
	}
	f := open(t, "qwen", preset.WorkspaceWrite)
	for dir, refused := range map[string]bool{filepath.Join(work, "plugins"): true, link: true, parent: true, work + "-plugins": false} {
		if err := f.Check((&workspace.Set{Protected: []string{dir}}).At(work)); (err != nil) != refused {
			t.Errorf("%s: error = %v", dir, err)
		}
	}
}

func TestAnApprovedEditCoversOneWrite(t *testing.T) {
	f := open(t, "qwen", preset.ReadOnly)
	f.Answer = func(_ context.Context, request transcript.Entry) bool { return request.Title == "Edit" }
	path, _ := workspace.Follow(f.workspace + "/file")
	f.play(fmt.Sprintf(`ask {"toolCall":{"toolCallId":"1","title":"Edit","content":[{"type":"diff","path":%q,"newText":"one"}]}}`, path),
		f.writeStep("other", "one", ""), f.writeStep("file", "one", ""), f.writeStep("file", "two", ""))
	f.holds("file", "one")
	f.holds("other", "")
}

func TestAWriteKeepsLineEndingsAndEncoding(t *testing.T) {
	f := open(t, "qwen", preset.WorkspaceWrite)
	f.play(f.writeStep("dos", "a\nb\r\n", `"lineEnding":"crlf","encoding":"UTF-8"`), f.writeStep("gbk", "中", `"encoding":"gbk"`))
	f.holds("dos", "a\r\nb\r\n")
	f.holds("gbk", "")
	if !strings.Contains(f.replies(), "only UTF-8") {
		t.Errorf("the agent was told %q", f.replies())
	}
}
