//go:build !windows && !js

package consent

import (
	"bytes"
	"context"
	"errors"
	"fmt"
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
	// Left alone, zenity exits with 1 both for Deny and for most failures.
	cmd.Env = append(cmd.Env, "ZENITY_CANCEL="+strconv.Itoa(zenityDenied), "ZENITY_ESC="+strconv.Itoa(zenityDenied))
	cmd.WaitDelay = time.Second
	_, err = cmd.Output()
	switch exit, ended := errors.AsType[*exec.ExitError](err); {
	case ended && denied(exit):
		return false, 0, nil
	case ended && bytes.Contains(exit.Stderr, []byte("open display")):
		return false, 0, errors.New("there is no display")
	case err != nil:
		return false, 0, fmt.Errorf("%s: %w", argv[0], err)
	}
	// The program does not say when its window appeared, but it spends nearly all
	// of its processor time getting there.
	return true, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), nil
}

const zenityDenied = 10

// denied tells the user's refusal from a failure, which says what went wrong.
// osascript reports its cancel button as error -128.
func denied(exit *exec.ExitError) bool {
	return exit.ExitCode() == zenityDenied || exit.ExitCode() == 1 && (len(exit.Stderr) == 0 || bytes.Contains(exit.Stderr, []byte("(-128)")))
}

func zenity(d dialog) []string {
	return []string{
		"zenity", "--question", "--no-markup", "--default-cancel", "--width=420",
		// Its own time-out takes the dialog down if the host has been killed.
		"--timeout=" + strconv.Itoa(int(control.ReadingTimeout.Seconds())),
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
