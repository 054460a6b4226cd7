package sandbox

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"
)

// withSpare returns a world in which a command has run, and a spare waits.
func withSpare(t *testing.T, setup string) *world {
	w := newWorld(t, setup)
	w.spares = true
	w.allows(true, "true")
	return w
}

func TestASpareGetsItsCommandWhole(t *testing.T) {
	w := withSpare(t, "git init -q")
	for _, text := range []string{"", "a\n\n b \n", `\n \\ $HOME "x" ` + "`y`\r\t\x01", "一丁丂七丄丅丆万丈 \u0081", strings.Repeat("line\n", 12_000)} {
		line := "printf %s '" + text + `' "$BASH_EXECUTION_STRING"` + "\n\n"
		if r := w.inside(line, true); r.out != text+line || !w.used {
			t.Errorf("%.80q printed %.80q; in a spare: %v", line, r.out, w.used)
		}
	}
}

func TestASpareServesOneCommand(t *testing.T) {
	w := withSpare(t, "")
	w.allows(true, "touch /tmp/mine /dev/shm/mine; setsid sleep 1000 &", `test ! -e /tmp/mine && test ! -e /dev/shm/mine && ! grep -x sleep /proc/*/comm`)
	w.blocks(false, "touch new")
	if !w.used {
		t.Error("no spare was used")
	}
}

func TestStopKillsACommandInASpare(t *testing.T) {
	w := withSpare(t, "")
	ctx, stop := context.WithCancel(t.Context())
	spec, spare, out := w.spec, w.spare, &strings.Builder{}
	spec.Args, spec.Stdout, spec.Stderr = []string{Shell(w.workspaces), "-c", "sleep 30"}, out, out
	box, err := w.Start(ctx, spec)
	must(t, err)
	stop()
	if status, _ := box.Wait(); status != 137 || box != spare.box {
		t.Errorf("status %d; in a spare: %v", status, box == spare.box)
	}
	_, err = box.Sleep()
	must(t, err)
}

func TestWhatChangesWhileASpareWaitsCounts(t *testing.T) {
	for name, c := range map[string]struct{ setup, change, blocked, allowed string }{
		"a new setting":          {change: "touch .envrc", blocked: "echo x > .envrc"},
		"a new repository":       {change: "git init -q a", blocked: "touch a/.git/hooks/x"},
		"a replaced config":      {setup: "git init -q", change: "git config user.name Bo", blocked: "echo x >> .git/config"},
		"a link from outside":    {change: "ln ~/key shared", blocked: "echo x > shared"},
		"a new folder around it": {setup: "git init -q a", change: "mkdir new; mv a new", blocked: "mv new old"},
		"a pipe":                 {change: "mkfifo pipe", blocked: "test -p pipe"},
		"a setting moved away":   {setup: "touch .envrc", change: "mv .envrc notes; touch .envrc", allowed: "echo x > notes"},
		"a link that has gone":   {setup: "ln file ~/copy", change: "rm ~/copy", allowed: "echo x > file"},
		"a replaced project":     {change: `mv "$PWD" ../old; mkdir "$PWD"; touch "$PWD/new"`, allowed: "test -e new"},
		"the user's name":        {change: "git config --global user.name Bo", allowed: `test "$(git config user.name)" = Bo`},
		"a replaced tool folder": {setup: "mkdir ~/tools", change: "mv ~/tools ~/old; mkdir ~/tools; cp /bin/true ~/tools/tool", allowed: "tool"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.setup)
			t.Setenv("PATH", os.Getenv("PATH")+":"+w.home+"/tools")
			w.spares = true
			w.allows(true, "true")
			if w.outside(c.change); c.blocked != "" {
				w.blocks(true, c.blocked)
			} else {
				w.allows(true, c.allowed)
			}
		})
	}
}

func TestNoSpareWaitsWhereItCouldLoadTheProjectsCode(t *testing.T) {
	w := newWorld(t, "")
	t.Setenv("LD_LIBRARY_PATH", w.spec.Workspace.Dir())
	running := w.start(true)
	if w.Anticipate(running.Box); w.spare != nil {
		t.Error("a spare waits")
	}
}

func TestWhatIsMovedWhileAnAgentSleepsIsPinned(t *testing.T) {
	w := newWorld(t, "git init -q a")
	running := w.start(true)
	running.sleep()
	w.outside("mkdir new; mv a new")
	must(t, running.Wake(t.Context(), true))
	if running.does("mv new old") {
		t.Error("the folder around a repository was moved")
	}
}

func TestAPrivateFileThatIsReplacedWhileASpareWaitsStaysHidden(t *testing.T) {
	w := newWorld(t, "")
	system, err := os.MkdirTemp("", "system") // the folder around the project is sealed
	must(t, err)
	defer func() { must(t, os.RemoveAll(system)) }()
	defer func(was []string) { systemDirs = was }(systemDirs)
	systemDirs, w.private, w.spares = append(slices.Clone(systemDirs), system), []string{system + "/shadow"}, true
	replace := "cd " + system + "; echo secret > new; mv new shadow; touch public"
	w.outside(replace)
	w.allows(true, "cat "+system+"/public")
	w.outside(replace)
	w.blocks(true, "grep secret "+system+"/shadow")
}
