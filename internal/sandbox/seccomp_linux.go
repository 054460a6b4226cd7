package sandbox

import (
	"encoding/binary"
	"runtime"

	"golang.org/x/sys/unix"
)

// The processors on which socket(2) is the only way to make a socket. All are
// little-endian, so an argument's low half comes first.
var auditArch = map[string]uint32{
	"amd64":   unix.AUDIT_ARCH_X86_64,
	"arm64":   unix.AUDIT_ARCH_AARCH64,
	"riscv64": unix.AUDIT_ARCH_RISCV64,
}

// Offsets in the kernel's struct seccomp_data.
const (
	numberField = 0
	archField   = 4
	arg0Field   = 16
)

// filter returns a seccomp program for what namespaces leave open, or nil on
// another processor. A vsock can be reached from any network namespace, and the
// user's keyring from anywhere. In a user namespace of its own, a process could keep
// a copy of the mounts that no later change would reach.
func filter() []byte {
	arch, ok := auditArch[runtime.GOARCH]
	if !ok {
		return nil
	}
	const (
		allow = unix.SECCOMP_RET_ALLOW
		deny  = unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)

		x32Bit = 0x40000000
	)
	type program = []unix.SockFilter
	load := func(field uint32) program { return program{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: field}} }
	mask := func(bits uint32) program { return program{{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: bits}} }
	answer := func(action uint32) program { return program{{Code: unix.BPF_RET | unix.BPF_K, K: action}} }
	// when runs steps, which end in an answer, if the loaded word equals value.
	when := func(value uint32, steps ...program) program {
		p := program{{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value}}
		for _, step := range steps {
			p = append(p, step...)
		}
		p[0].Jf = uint8(len(p) - 1)
		return p
	}
	noUserNamespace := []program{load(arg0Field), mask(unix.CLONE_NEWUSER), when(0, answer(allow)), answer(deny)}
	native := when(arch,
		load(numberField), mask(x32Bit), when(x32Bit, answer(deny)),
		load(numberField),
		when(unix.SYS_KEYCTL, answer(deny)),
		when(unix.SYS_ADD_KEY, answer(deny)),
		when(unix.SYS_REQUEST_KEY, answer(deny)),
		when(unix.SYS_IO_URING_SETUP, answer(deny)), // it makes sockets unfiltered
		when(unix.SYS_SOCKET, load(arg0Field),
			when(unix.AF_INET, answer(allow)), when(unix.AF_INET6, answer(allow)), when(unix.AF_NETLINK, answer(allow)), when(unix.AF_UNIX, answer(allow)),
			answer(deny)),
		when(unix.SYS_CLONE, noUserNamespace...),
		when(unix.SYS_UNSHARE, noUserNamespace...),
		// Its flags are out of a filter's sight. Told that there is none, programs use clone.
		when(unix.SYS_CLONE3, answer(unix.SECCOMP_RET_ERRNO|uint32(unix.ENOSYS))),
		answer(allow),
	)
	var code []byte
	for _, part := range []program{load(archField), native, answer(unix.SECCOMP_RET_KILL_PROCESS)} {
		code, _ = binary.Append(code, binary.LittleEndian, part) // it fails only for types of no fixed size
	}
	return code
}
