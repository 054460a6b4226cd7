//go:build !windows && !js

package consent

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/interlock/interlock/control"
)

// show runs the system's dialog program, which exits with 0 only for Allow.
func show(ctx context.Context, d dialog) (allowed bool, startup time.Duration, err error) {
	argv := zenity(d)
	if runtime.GOOS == "darwin" {
		argv = osascript(d)
	}
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	// These variables change zenity's exit codes, and could make Deny exit with 0.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "ZENITY_") || strings.HasPrefix(v, "DIALOG_")
	})
	cmd.WaitDelay = time.Second
	_, err = cmd.Output()
	if exit, refused := errors.AsType[*exec.ExitError](err); refused {
		// With no display zenity exits as for Deny, and only its words differ.
		if bytes.Contains(exit.Stderr, []byte("open display")) {
			return false, 0, errors.New("there is no display")
		}
		return false, 0, nil
	} else if err != nil {
		return false, 0, err
	}
	// The program does not say when its window appeared, but it spends nearly all
	// of its processor time getting there.
	return true, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), nil
}

func zenity(d dialog) []string {
	return []string{
		"zenity", "--question", "--no-markup", "--default-cancel", "--width=420",
		// Its own time-out takes the dialog down if the host has been killed.
		"--timeout=" + strconv.Itoa(int(control.ConsentTimeout.Seconds())),
		"--title=" + d.title, "--text=" + d.text, "--cancel-label=" + d.deny, "--ok-label=" + d.allow,
	}
}

// osascript exits with 1 when the cancel button is chosen.
func osascript(d dialog) []string {
	return []string{
		"osascript",
		"-e", "on run argv",
		"-e", "display dialog (item 2 of argv) with title (item 1 of argv) buttons {item 3 of argv, item 4 of argv} default button 1 cancel button 1 with icon caution",
		"-e", "end run",
		d.title, d.text, d.deny, d.allow,
	}
}
