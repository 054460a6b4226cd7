package consent

import (
	"context"
	"runtime"
	"time"

	"golang.org/x/sys/windows"
)

var postThreadMessage = windows.NewLazySystemDLL("user32.dll").NewProc("PostThreadMessageW")

const (
	idOK   = 1
	wmQuit = 0x0012
)

// show raises a message box. Its buttons cannot be relabelled, so the text ends
// by naming the question that OK answers.
func show(ctx context.Context, d dialog) (allowed bool, startup time.Duration, err error) {
	text, err := windows.UTF16PtrFromString(d.text + "\n\n" + d.allow + "?")
	if err != nil {
		return false, 0, err
	}
	title, err := windows.UTF16PtrFromString(d.title)
	if err != nil {
		return false, 0, err
	}
	var button int32
	thread, closed := make(chan uint32), make(chan struct{})
	go func() {
		defer close(closed)
		// The thread stays locked, so it ends here and its message queue with it.
		runtime.LockOSThread()
		thread <- windows.GetCurrentThreadId()
		button, err = windows.MessageBox(0, text, title,
			windows.MB_OKCANCEL|windows.MB_DEFBUTTON2|windows.MB_ICONWARNING|windows.MB_SYSTEMMODAL|windows.MB_SETFOREGROUND)
	}()
	id := <-thread
	select {
	case <-closed:
		return button == idOK, 0, err
	case <-ctx.Done():
	}
	// WM_QUIT closes the box. Posting fails until the thread has a message queue.
	for {
		_, _, _ = postThreadMessage.Call(uintptr(id), wmQuit, 0, 0)
		select {
		case <-closed:
			return false, 0, ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}
