package workspace_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/workspace"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestPathsStayInsideTheWorkspace(t *testing.T) {
	dir := t.TempDir()
	work := dir + "/work"
	must(t,
		os.MkdirAll(work+"/sub", 0o700),
		os.WriteFile(dir+"/outside", []byte("secret"), 0o600),
		os.WriteFile(work+"/a.txt", []byte("你好"), 0o600),
		os.WriteFile(work+"/sub/binary", []byte{0xff}, 0o600),
		os.WriteFile(work+"/sub/large", []byte(strings.Repeat("a", limits.FileBytes+1)), 0o600),
		os.Symlink("../a.txt", work+"/sub/in"),
		os.Symlink("../../outside", work+"/sub/out"),
		os.Symlink(dir, work+"/up"),
		syscall.Mkfifo(work+"/pipe", 0o600),
	)
	w := new(workspace.Set).At(work)
	for path, code := range map[string]control.Code{
		"a.txt": "", "./sub/../a.txt": "", "sub/in": "",
		"../outside": control.InvalidParams, dir + "/outside": control.InvalidParams,
		"sub/out": control.InvalidParams, "up/outside": control.InvalidParams, "a\x00": control.InvalidParams,
		"sub": control.InvalidParams, "pipe": control.InvalidParams, "sub/binary": control.InvalidParams,
		"sub/large": control.LimitExceeded, "missing": control.NotFound,
	} {
		if text, err := w.ReadText(path); control.CodeOf(err) != code || (text == "你好") != (code == "") {
			t.Errorf("%q: %.20q, %v; want %q", path, text, err, code)
		}
	}
	for _, path := range []string{"..", "up", "/", "a.txt", "pipe"} {
		if _, _, err := w.List(path); control.CodeOf(err) != control.InvalidParams {
			t.Errorf("listing %q: %v", path, err)
		}
	}
	if entries, truncated, err := w.List(""); fmt.Sprint(entries, truncated) != "[- a.txt p pipe d sub/ L up] false" {
		t.Errorf("entries = %v, %v", entries, err)
	}
}
