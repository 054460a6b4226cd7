package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/interlock/interlock/internal/sandbox/mounter"
)

// remote is the host's end of a mounter.
type remote struct {
	cmd    *exec.Cmd
	stderr strings.Builder
	wait   func() error

	mu      sync.Mutex
	orders  io.WriteCloser
	replies *net.UnixConn
}

// startMounter joins the namespaces of a process. Go cannot do that by itself, since
// only a program with one thread may.
func startMounter(nsenter string, pid int) (_ *remote, err error) {
	replies, theirs, err := socketPair(unix.SOCK_SEQPACKET)
	if err != nil {
		return nil, err
	}
	files := []*os.File{theirs}
	defer func() {
		if closeAll(files); err != nil {
			_ = replies.Close()
		}
	}()
	proc := fmt.Sprint("/proc/", pid)
	for _, path := range []string{proc + "/root", "/proc/self/exe", proc + "/ns/mnt", proc + "/ns/net"} {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	// The process may be in a further user namespace, which has no say over its mounts.
	owner, err := unix.IoctlRetInt(int(files[3].Fd()), unix.NS_GET_USERNS)
	if err != nil {
		return nil, os.NewSyscallError("NS_GET_USERNS", err)
	}
	files = append(files, os.NewFile(uintptr(owner), "userns"))

	r := &remote{replies: replies, cmd: exec.Command(nsenter, "--preserve-credentials", "--root=/",
		"--mount=/proc/self/fd/6", "--net=/proc/self/fd/7", "--user=/proc/self/fd/8", "/proc/self/fd/5", mounter.Arg)}
	r.cmd.ExtraFiles, r.cmd.Env, r.cmd.Stderr = files, []string{}, &r.stderr
	r.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // it must outlast an interrupt, as the host does
	if r.orders, err = r.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	r.wait = sync.OnceValue(r.cmd.Wait)
	return r, r.cmd.Start()
}

// close does not wait, since the mounter's exit takes apart every mount.
func (r *remote) close() {
	_, _ = r.orders.Close(), r.replies.Close()
	go func() { _ = r.wait() }()
}

// send returns the descriptor that came with the reply, if any.
func (r *remote) send(o mounter.Order) (*os.File, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	reply, control := make([]byte, 8<<10), make([]byte, unix.CmsgSpace(4))
	var size, controlSize int
	err := json.NewEncoder(r.orders).Encode(o)
	if err == nil {
		size, controlSize, _, _, err = r.replies.ReadMsgUnix(reply, control)
	}
	switch {
	case err != nil:
		r.close()
		_ = r.wait() // only then is its stderr whole
		return nil, fmt.Errorf("the sandbox's mounts cannot be changed: %w %s", err, strings.TrimSpace(r.stderr.String()))
	case string(reply[:size]) != mounter.OK:
		return nil, errors.New(string(reply[:size]))
	case controlSize == 0:
		return nil, nil
	}
	messages, err := unix.ParseSocketControlMessage(control[:controlSize])
	if err != nil {
		return nil, err
	}
	fds, err := unix.ParseUnixRights(&messages[0])
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fds[0]), "socket"), nil
}

// socket returns a TCP socket in the sandbox's network, once set up for an address.
func (r *remote) socket(address netip.AddrPort, setUp func(fd int, at unix.Sockaddr) error) (*os.File, error) {
	family, at := unix.AF_INET6, unix.Sockaddr(&unix.SockaddrInet6{Addr: address.Addr().As16(), Port: int(address.Port())})
	if address.Addr().Is4() {
		family, at = unix.AF_INET, &unix.SockaddrInet4{Addr: address.Addr().As4(), Port: int(address.Port())}
	}
	file, err := r.send(mounter.Order{Socket: family})
	if err != nil {
		return nil, err
	}
	if err := setUp(int(file.Fd()), at); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func (r *remote) listen(address netip.AddrPort) (net.Listener, error) {
	file, err := r.socket(address, func(fd int, at unix.Sockaddr) error {
		if err := unix.Bind(fd, at); err != nil {
			return err
		}
		return unix.Listen(fd, unix.SOMAXCONN)
	})
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // the listener has its own
	return net.FileListener(file)
}

func (r *remote) dial(address netip.AddrPort) (net.Conn, error) {
	file, err := r.socket(address, func(fd int, at unix.Sockaddr) error {
		// On loopback only a full backlog makes it wait.
		err := unix.SetsockoptTimeval(fd, unix.SOL_SOCKET, unix.SO_SNDTIMEO, &unix.Timeval{Sec: 10})
		if err == nil {
			err = unix.Connect(fd, at)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // the connection has its own
	return net.FileConn(file)
}

func socketPair(kind int, options ...int) (ours *net.UnixConn, theirs *os.File, err error) {
	fds, err := unix.Socketpair(unix.AF_UNIX, kind|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	file, theirs := os.NewFile(uintptr(fds[0]), "socket"), os.NewFile(uintptr(fds[1]), "socket")
	defer func() { _ = file.Close() }() // the connection has its own
	for _, option := range options {
		if err := unix.SetsockoptInt(fds[0], unix.SOL_SOCKET, option, 1); err != nil {
			return nil, nil, errors.Join(err, theirs.Close())
		}
	}
	conn, err := net.FileConn(file)
	if err != nil {
		return nil, nil, errors.Join(err, theirs.Close())
	}
	return conn.(*net.UnixConn), theirs, nil
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close() // nothing was written, or the child has its own
	}
}
