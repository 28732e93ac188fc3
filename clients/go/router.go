package turnhall

import (
	"context"
	"io"
	"reflect"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"

	pb "turnhall/gen/turnhallv1"
)

const (
	// pingWait is how long a watch waits for a Multiplex stream to open.
	pingWait = 2 * time.Second
	// fallBackFor is how long watches go the plain way, once Multiplex has been found not to work.
	fallBackFor = 5 * time.Minute
)

// A router sends one connection's calls and watches on its Multiplex stream where it can, and
// otherwise the plain way. It is the innermost interceptor, so a program's own still see each call.
type router struct {
	client *Client

	mu      sync.Mutex
	current *multiplex
}

func (c *Client) dial() (*grpc.ClientConn, error) {
	r := &router{client: c}
	last := []grpc.DialOption{grpc.WithChainUnaryInterceptor(r.call), grpc.WithChainStreamInterceptor(r.watch)}
	return grpc.NewClient(c.address, slices.Concat(c.dialOptions, last)...)
}

func (r *router) call(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, plain grpc.UnaryInvoker, options ...grpc.CallOption) error {
	r.mu.Lock()
	m := r.current
	r.mu.Unlock()
	if m != nil && m.isOpen() && ctx.Err() == nil {
		if frame := frameFor(ctx, method, request, options); frame != nil {
			if e := m.start(frame); e != nil {
				defer m.cancel(e)
				if err := e.next(ctx, reply.(proto.Message)); err != io.EOF {
					return err
				}
				return errLost
			}
		}
	}
	return plain(ctx, method, request, reply, conn, options...)
}

func (r *router) watch(ctx context.Context, kind *grpc.StreamDesc, conn *grpc.ClientConn, method string, plain grpc.Streamer, options ...grpc.CallOption) (grpc.ClientStream, error) {
	if requestFields[method] == nil || hasHooksBelowInterceptors(conn) {
		return plain(ctx, kind, conn, method, options...)
	}
	return &watchStream{
		ctx: ctx, router: r, method: method, options: options,
		openPlain: func() (grpc.ClientStream, error) { return plain(ctx, kind, conn, method, options...) },
		openShared: func(ctx context.Context) (grpc.ClientStream, error) {
			twoWay := &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}
			return plain(ctx, twoWay, conn, pb.GameService_Multiplex_FullMethodName, options...)
		},
	}, nil
}

// hasHooksBelowInterceptors reports whether a program has given per-call credentials or a stats
// handler, which never see a frame. gRPC has no public way to ask, so if its fields have moved, the
// answer is the safe one.
func hasHooksBelowInterceptors(conn *grpc.ClientConn) bool {
	for _, hook := range []string{"PerRPCCredentials", "CredsBundle", "StatsHandlers"} {
		value := reflect.ValueOf(conn).Elem()
		for _, name := range []string{"dopts", "copts", hook} {
			if value.Kind() != reflect.Struct {
				return true
			}
			value = value.FieldByName(name)
		}
		if !value.IsValid() || !value.IsZero() {
			return true
		}
	}
	return false
}

// await returns an open Multiplex stream, or nil if none opens in time or the client has fallen back.
func (r *router) await(ctx context.Context, open func(context.Context) (grpc.ClientStream, error)) *multiplex {
	if r.client.hasFallenBack() {
		return nil
	}
	r.mu.Lock()
	if r.current == nil || !r.current.reserve() {
		r.current = openMultiplex(open, r.client.linger)
	}
	m := r.current
	r.mu.Unlock()
	// A watch may wait twice, and both waits count as silence.
	if !m.opensWithin(ctx, min(pingWait, r.client.silence/3)) {
		return nil
	}
	return m
}

func (c *Client) hasFallenBack() bool {
	until := c.plainUntil.Load()
	return until != nil && time.Now().Before(*until)
}

// A watchStream chooses its way when it is given its request.
type watchStream struct {
	ctx        context.Context
	router     *router
	method     string
	options    []grpc.CallOption
	openPlain  func() (grpc.ClientStream, error)
	openShared func(context.Context) (grpc.ClientStream, error)

	exchange *exchange
	plain    grpc.ClientStream
	// tryAgain is set while it is unknown whether the server lacks Multiplex, or was down.
	tryAgain bool
}

func (s *watchStream) SendMsg(request any) (err error) {
	if frame := frameFor(s.ctx, s.method, request, s.options); frame != nil {
		if m := s.router.await(s.ctx, s.openShared); m != nil {
			if s.exchange = m.start(frame); s.exchange != nil {
				context.AfterFunc(s.ctx, func() { m.cancel(s.exchange) })
				return nil
			}
		}
		s.tryAgain = true
	}
	if s.plain, err = s.openPlain(); err != nil {
		return err
	}
	return s.plain.SendMsg(request)
}

func (s *watchStream) RecvMsg(reply any) error {
	client := s.router.client
	if s.plain == nil {
		if s.exchange == nil || client.lines.isClosed() {
			return errLost
		}
		return s.exchange.next(s.ctx, reply.(proto.Message))
	}
	if err := s.plain.RecvMsg(reply); err != nil || !s.tryAgain {
		return err
	}
	s.tryAgain = false
	if s.router.await(s.ctx, s.openShared) != nil {
		return errReopen
	}
	if s.ctx.Err() == nil && !client.hasFallenBack() {
		client.plainUntil.Store(new(time.Now().Add(fallBackFor)))
	}
	return nil
}

func (s *watchStream) CloseSend() error {
	if s.plain == nil {
		return nil
	}
	return s.plain.CloseSend()
}

func (s *watchStream) Header() (metadata.MD, error) {
	if s.plain == nil {
		return metadata.MD{}, nil
	}
	return s.plain.Header()
}

func (s *watchStream) Trailer() metadata.MD {
	if s.plain == nil {
		return nil
	}
	return s.plain.Trailer()
}

func (s *watchStream) Context() context.Context { return s.ctx }
