package proxy

import (
	"context"
	"net"
	"strconv"
)

// Destination is where a connection would go.
type Destination struct {
	// Host is an IP address, or a valid host name in lower-case ASCII.
	Host string
	Port int
	// Local marks an address on this computer or its network.
	Local bool
}

// String returns host:port.
func (d Destination) String() string { return net.JoinHostPort(d.Host, strconv.Itoa(d.Port)) }

// Policy decides on the destinations that the proxy's own rules leave open. It is
// called from many goroutines.
type Policy interface {
	// Reach reports whether a connection may be made, and may wait for a person. A
	// name is not looked up until it is allowed. If it then proves to be local, Reach
	// is called again, with Local set.
	Reach(context.Context, Destination) bool
	// Refused is told of each destination that the proxy's own rules refuse.
	Refused(Destination)
}
