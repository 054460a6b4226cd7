package smalldisk

import (
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const dirVariable = "SMALLDISK_DIR"

// Run runs the test again, in a process that has an empty file system of that
// size at dir. Only there is inside true: the first run should just return.
func Run(t *testing.T, size int) (dir string, inside bool) {
	t.Helper()
	if dir := os.Getenv(dirVariable); dir != "" {
		return dir, true
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	dir = t.TempDir()
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	cmd := exec.CommandContext(t.Context(), "bwrap", "--dev-bind", "/", "/", "--die-with-parent",
		"--size", strconv.Itoa(size), "--tmpfs", dir, "--setenv", dirVariable, dir, self, "-test.v", "-test.run", pattern)
	if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Errorf("%v\n%s", err, output)
	}
	return "", false
}

// Fill takes all the room that is left on dir's file system, until free is called
// or the test ends.
func Fill(t testing.TB, dir string) (free func()) {
	t.Helper()
	file, err := os.CreateTemp(dir, "")
	if err != nil {
		t.Fatal(err)
	}
	free = func() { _ = file.Close() }
	t.Cleanup(free)
	for err = os.Remove(file.Name()); err == nil; {
		_, err = file.Write(make([]byte, 64<<10))
	}
	if !errors.Is(err, syscall.ENOSPC) {
		t.Fatal(err)
	}
	return free
}
