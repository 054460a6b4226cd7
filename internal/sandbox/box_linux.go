package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/process"
	"github.com/interlock/interlock/internal/sandbox/mounter"
	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/internal/workspace"
)

// prelude says that the sandbox is built, and waits until the host has done its part.
// It then reads a count, and that many lines of a last argument. Only then does it
// enter the project, whose mount is not the same one before.
const prelude = `echo >&4 && read -r interlock_count <&4 || exit
if [ "$interlock_count" != 0 ]; then
	IFS= read -r interlock_text <&4 || exit
	while [ $((interlock_count -= 1)) != 0 ]; do
		IFS= read -r interlock_line <&4 || exit
		interlock_text="$interlock_text
$interlock_line"
	done
	set -- "$@" "$interlock_text"
fi
cd -- "$0" && exec "$@" 4>&-`

// closeTime is how long a process has, at the end of its turn, to close what it is writing.
const closeTime = 200 * time.Millisecond

// Box is a confined process, and all that it has started.
type Box struct {
	spec Spec
	life context.Context
	kill context.CancelCauseFunc
	// done is closed once nothing of it is left, and status and err are set.
	done   chan struct{}
	status int
	err    error

	// These are set before anything confined runs.
	mounter *remote
	proxy   *proxy.Proxy
	view    *view
	signal  *net.UnixConn

	mu       sync.Mutex
	stay     *workspace.Stay // nil while asleep
	writable bool
	// entered holds what the guard had covered as the box last woke.
	entered []workspace.Cover
	// held is for the next Sleep to return.
	held []workspace.Held
}

func newBox(ctx context.Context, spec Spec) *Box {
	b := &Box{spec: spec, done: make(chan struct{})}
	b.life, b.kill = context.WithCancelCause(ctx)
	return b
}

// launch builds the sandbox, calls ready, and lets the process run.
func (b *Box) launch(s *Sandbox, v *view, ready func() error) error {
	if err := b.build(s, v, b.spec.Args); err != nil {
		return err
	}
	if err := ready(); err != nil {
		return b.abandon(err)
	}
	return b.proceed(nil)
}

// build leaves the prelude waiting.
func (b *Box) build(s *Sandbox, v *view, args []string) (err error) {
	b.view = v
	bwrap, nsenter := s.workspaces.Program("bwrap"), s.workspaces.Program("nsenter")
	if bwrap == "" || nsenter == "" {
		return errors.New("bwrap, or nsenter from util-linux, is not on the PATH")
	}
	signal, theirs, err := socketPair(unix.SOCK_STREAM, unix.SO_PASSCRED) // the kernel then names the sender
	if err != nil {
		return err
	}
	b.signal = signal
	// The options go by descriptor, since they hold the environment and so any key.
	options := v.inherit([]byte(strings.Join(v.options(s.filter), "\x00") + "\x00"))
	var tree *process.Tree
	if err = v.err; err == nil {
		tree, err = process.Start(b.life, process.Spec{
			Args: slices.Concat([]string{bwrap, "--args", options, "--", "/bin/sh", "-c", prelude, v.tops[0].Path}, args),
			Dir:  "/", Stdin: b.spec.Stdin, Stdout: b.spec.Stdout, Stderr: b.spec.Stderr, Files: append([]*os.File{theirs}, v.files...),
		})
	}
	if _ = theirs.Close(); err != nil {
		return errors.Join(err, signal.Close())
	}

	var release func()
	pid, err := senderOf(signal)
	if err == nil {
		release, err = b.equip(nsenter, pid)
	}
	go b.await(tree, release)
	if err != nil {
		return b.abandon(err)
	}
	return nil
}

// proceed lets the process run, with the lines of one more argument, if any.
func (b *Box) proceed(lines []string) error {
	_, err := io.WriteString(b.signal, strings.Join(append([]string{strconv.Itoa(len(lines))}, lines...), "\n")+"\n")
	if _ = b.signal.Close(); err != nil {
		return b.abandon(err)
	}
	return nil
}

func (b *Box) abandon(err error) error {
	cause := context.Cause(b.life)
	b.kill(err)
	<-b.done
	return errors.Join(cause, err)
}

// senderOf waits for the prelude, and returns its process's id.
func senderOf(signal *net.UnixConn) (int, error) {
	control := make([]byte, unix.CmsgSpace(unix.SizeofUcred))
	size, controlSize, _, _, err := signal.ReadMsgUnix(make([]byte, 1), control)
	if err != nil || size == 0 {
		return 0, errors.New("bubblewrap could not build the sandbox")
	}
	messages, err := unix.ParseSocketControlMessage(control[:controlSize])
	if err != nil {
		return 0, err
	}
	sender, err := unix.ParseUnixCredentials(&messages[0])
	if err != nil {
		return 0, err
	}
	return int(sender.Pid), nil
}

// equip bounds the waiting process, and gives it its mounter and its proxy.
func (b *Box) equip(nsenter string, pid int) (release func(), err error) {
	var limit unix.Rlimit
	if err := unix.Prlimit(pid, unix.RLIMIT_NPROC, nil, &limit); err != nil {
		return nil, err
	}
	most := min(limit.Max, limits.ConfinedProcesses)
	if err := unix.Prlimit(pid, unix.RLIMIT_NPROC, &unix.Rlimit{Cur: most, Max: most}, nil); err != nil {
		return nil, err
	}
	if b.mounter, err = startMounter(nsenter, pid); err != nil {
		return nil, err
	}
	b.proxy = proxy.New(proxy.Config{Free: b.spec.Free, Blocked: b.spec.Blocked, Policy: b.spec.Network, Inside: b.mounter.dial, Own: b.spec.Tool})
	release = func() {
		b.proxy.Close()
		b.mounter.close()
	}
	if _, err := b.mounter.send(mounter.Order{Prepare: &mounter.Preparation{Tops: b.view.tops, Mounts: mountsUnder(b.view.tops)}}); err != nil {
		return release, err
	}
	listener, err := b.mounter.listen(netip.MustParseAddrPort(proxyAddress))
	if err != nil {
		return release, err
	}
	b.proxy.Serve(listener)
	for _, address := range slices.Concat(b.spec.Free, b.view.servers) {
		if at, err := netip.ParseAddrPort(strings.Replace(address, "localhost:", "127.0.0.1:", 1)); err == nil && at.Addr().IsLoopback() {
			if listener, err := b.mounter.listen(at); err == nil { // it may be listed twice
				b.proxy.Forward(listener, address)
			}
		}
	}
	return release, nil
}

func (b *Box) await(tree *process.Tree, release func()) {
	b.status, b.err = tree.Wait()
	if stopped, ok := errors.AsType[stopError](context.Cause(b.life)); ok {
		b.err = stopped.error
	}
	b.kill(nil)
	_ = b.signal.Close() // it is closed already, if the process has run
	if release != nil {
		release()
	}
	close(b.done)
}

// Wait returns the process's exit status once nothing of it is left. An error says
// why the sandbox had to stop it.
func (b *Box) Wait() (status int, err error) {
	<-b.done
	return b.status, b.err
}

func (b *Box) ended() bool {
	select {
	case <-b.done:
		return true
	default:
		return false
	}
}

// Cover implements [workspace.Guest].
func (b *Box) Cover(covers []workspace.Cover) error {
	wanted := make([]mounter.Cover, len(covers))
	for i, cover := range covers {
		wanted[i] = mounter.Cover(cover)
	}
	_, err := b.mounter.send(mounter.Order{Cover: wanted})
	if b.life.Err() != nil {
		return nil // there is nothing left to hold
	}
	return err
}

type stopError struct{ error }

// Kill implements [workspace.Guest].
func (b *Box) Kill(cause error) { b.kill(stopError{cause}) }

// Wake begins a turn. While awake, it can make the project writable.
func (b *Box) Wake(ctx context.Context, writable bool) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	if b.life.Err() != nil || b.view.stamp != stampOf(b.spec.Workspace) {
		return ErrStale
	}
	err := b.enter(writable)
	if b.life.Err() != nil {
		return ErrStale
	}
	return err
}

func (b *Box) enter(writable bool) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.stay != nil && (b.writable || !writable) {
		return nil
	}
	stay, err := b.spec.Workspace.Enter(b, b.spec.Owner, writable)
	if err != nil {
		return err
	}
	if b.stay != nil {
		_, _ = b.stay.Leave() // it could not write, so nothing was held
	}
	b.stay, b.writable, b.entered = stay, writable, stay.Covers
	_, err = b.mounter.send(mounter.Order{Writable: &writable})
	return err
}

// Sleep ends a turn: the project becomes read-only, and the connections that needed
// an answer are cut. A process that keeps a file of the project open for writing is
// killed instead. Sleep returns what has been held, and must follow each Start or Wake.
func (b *Box) Sleep() ([]workspace.Held, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.stay == nil {
		return nil, nil
	}
	b.proxy.Cut()
	for deadline := time.Now().Add(closeTime); b.writable && !b.ended(); time.Sleep(closeTime / 20) {
		if _, err := b.mounter.send(mounter.Order{Writable: new(false)}); err == nil {
			break
		} else if b.life.Err() != nil || time.Now().After(deadline) {
			b.kill(fmt.Errorf("the project could not be made read-only: %w", err))
			<-b.done
			break
		}
	}
	held, err := b.stay.Leave()
	held, b.stay, b.held = append(b.held, held...), nil, nil
	return held, err
}

// Hides reports whether a path exists on this computer, and is out of the process's sight.
func (b *Box) Hides(path string) bool {
	_, err := os.Lstat(path)
	return err == nil && !b.view.shows(path)
}
