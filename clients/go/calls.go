package turnhall

import (
	"context"

	pb "turnhall/gen/turnhallv1"
)

// ListRulesets lists the games that the service hosts.
func (c *Client) ListRulesets(ctx context.Context, request *pb.ListRulesetsRequest, options ...CallOption) (*pb.ListRulesetsResponse, error) {
	return send(ctx, c, pb.GameServiceClient.ListRulesets, request, options)
}

// CreateMatch creates a match, which starts as soon as every seat is taken.
func (c *Client) CreateMatch(ctx context.Context, request *pb.CreateMatchRequest, options ...CallOption) (*pb.CreateMatchResponse, error) {
	return send(ctx, c, pb.GameServiceClient.CreateMatch, request, options)
}

// JoinMatch takes an open seat, or accepts a challenge. The host's token does instead of an invite
// code.
func (c *Client) JoinMatch(ctx context.Context, request *pb.JoinMatchRequest, options ...CallOption) (*pb.JoinMatchResponse, error) {
	return send(ctx, c, pb.GameServiceClient.JoinMatch, request, options)
}

// QuickMatch takes a seat at a pool's waiting table, or opens one.
func (c *Client) QuickMatch(ctx context.Context, request *pb.QuickMatchRequest, options ...CallOption) (*pb.QuickMatchResponse, error) {
	return send(ctx, c, pb.GameServiceClient.QuickMatch, request, options)
}

// LeaveMatch gives up a seat or a challenge before the start. The host may empty a bot's seat.
func (c *Client) LeaveMatch(ctx context.Context, request *pb.LeaveMatchRequest, options ...CallOption) (*pb.LeaveMatchResponse, error) {
	return send(ctx, c, pb.GameServiceClient.LeaveMatch, request, options)
}

// ListMatches lists one page of matches, newest first.
func (c *Client) ListMatches(ctx context.Context, request *pb.ListMatchesRequest, options ...CallOption) (*pb.ListMatchesResponse, error) {
	return send(ctx, c, pb.GameServiceClient.ListMatches, request, options)
}

// GetMatch fetches a match as it is now.
func (c *Client) GetMatch(ctx context.Context, request *pb.GetMatchRequest, options ...CallOption) (*pb.GetMatchResponse, error) {
	return send(ctx, c, pb.GameServiceClient.GetMatch, request, options)
}

// MakeMove makes a move: a [TextMove], a [FormMove], a [TypedMove] or one of the match's legal moves.
func (c *Client) MakeMove(ctx context.Context, request *pb.MakeMoveRequest, options ...CallOption) (*pb.MakeMoveResponse, error) {
	return send(ctx, c, pb.GameServiceClient.MakeMove, request, options)
}

// SuggestMove asks what a bot, by default the best, would play for the caller's seat.
func (c *Client) SuggestMove(ctx context.Context, request *pb.SuggestMoveRequest, options ...CallOption) (*pb.SuggestMoveResponse, error) {
	return send(ctx, c, pb.GameServiceClient.SuggestMove, request, options)
}

// Resign forfeits the caller's seat.
func (c *Client) Resign(ctx context.Context, request *pb.ResignRequest, options ...CallOption) (*pb.ResignResponse, error) {
	return send(ctx, c, pb.GameServiceClient.Resign, request, options)
}

// MakeOffer proposes a draw, a takeback or a rematch.
func (c *Client) MakeOffer(ctx context.Context, request *pb.MakeOfferRequest, options ...CallOption) (*pb.MakeOfferResponse, error) {
	return send(ctx, c, pb.GameServiceClient.MakeOffer, request, options)
}

// AnswerOffer accepts or declines an offer.
func (c *Client) AnswerOffer(ctx context.Context, request *pb.AnswerOfferRequest, options ...CallOption) (*pb.AnswerOfferResponse, error) {
	return send(ctx, c, pb.GameServiceClient.AnswerOffer, request, options)
}

// WithdrawOffer withdraws the caller's own offer.
func (c *Client) WithdrawOffer(ctx context.Context, request *pb.WithdrawOfferRequest, options ...CallOption) (*pb.WithdrawOfferResponse, error) {
	return send(ctx, c, pb.GameServiceClient.WithdrawOffer, request, options)
}

// Say adds a message to a match's chat.
func (c *Client) Say(ctx context.Context, request *pb.SayRequest, options ...CallOption) (*pb.SayResponse, error) {
	return send(ctx, c, pb.GameServiceClient.Say, request, options)
}

// ListMessages lists one page of a match's messages, and can wait for the next.
func (c *Client) ListMessages(ctx context.Context, request *pb.ListMessagesRequest, options ...CallOption) (*pb.ListMessagesResponse, error) {
	return send(ctx, c, pb.GameServiceClient.ListMessages, request, options)
}

// ListUpdates lists one page of a match's revisions, and can wait for the next.
func (c *Client) ListUpdates(ctx context.Context, request *pb.ListUpdatesRequest, options ...CallOption) (*pb.ListUpdatesResponse, error) {
	return send(ctx, c, pb.GameServiceClient.ListUpdates, request, options)
}

// ExportMatch writes a finished match as a game record.
func (c *Client) ExportMatch(ctx context.Context, request *pb.ExportMatchRequest, options ...CallOption) (*pb.ExportMatchResponse, error) {
	return send(ctx, c, pb.GameServiceClient.ExportMatch, request, options)
}

// ImportMatch creates a match from a game record.
func (c *Client) ImportMatch(ctx context.Context, request *pb.ImportMatchRequest, options ...CallOption) (*pb.ImportMatchResponse, error) {
	return send(ctx, c, pb.GameServiceClient.ImportMatch, request, options)
}

// SeatBot lets the host fill an open seat with a bot.
func (c *Client) SeatBot(ctx context.Context, request *pb.SeatBotRequest, options ...CallOption) (*pb.SeatBotResponse, error) {
	return send(ctx, c, pb.GameServiceClient.SeatBot, request, options)
}

// StartMatch lets the host start a match that has enough players. The open seats go, and the rest
// close up.
func (c *Client) StartMatch(ctx context.Context, request *pb.StartMatchRequest, options ...CallOption) (*pb.StartMatchResponse, error) {
	return send(ctx, c, pb.GameServiceClient.StartMatch, request, options)
}

// ReplaceToken lets the host give a seat a new token. The old one stops working.
func (c *Client) ReplaceToken(ctx context.Context, request *pb.ReplaceTokenRequest, options ...CallOption) (*pb.ReplaceTokenResponse, error) {
	return send(ctx, c, pb.GameServiceClient.ReplaceToken, request, options)
}

// AbortMatch lets the host end a match with no winner.
func (c *Client) AbortMatch(ctx context.Context, request *pb.AbortMatchRequest, options ...CallOption) (*pb.AbortMatchResponse, error) {
	return send(ctx, c, pb.GameServiceClient.AbortMatch, request, options)
}

// DeleteMatch lets the host erase a match.
func (c *Client) DeleteMatch(ctx context.Context, request *pb.DeleteMatchRequest, options ...CallOption) (*pb.DeleteMatchResponse, error) {
	return send(ctx, c, pb.GameServiceClient.DeleteMatch, request, options)
}

// ListChanges gives a user or the operator one page of the change feed, and can wait for a change.
func (c *Client) ListChanges(ctx context.Context, request *pb.ListChangesRequest, options ...CallOption) (*pb.ListChangesResponse, error) {
	return send(ctx, c, pb.GameServiceClient.ListChanges, request, options)
}

// CreateGuest makes a user who needs no sign-in. The answer's Key is their credential.
func (c *Client) CreateGuest(ctx context.Context, request *pb.CreateGuestRequest, options ...CallOption) (*pb.CreateGuestResponse, error) {
	return send(ctx, c, pb.GameServiceClient.CreateGuest, request, options)
}

// GetUser fetches the caller, or another user.
func (c *Client) GetUser(ctx context.Context, request *pb.GetUserRequest, options ...CallOption) (*pb.GetUserResponse, error) {
	return send(ctx, c, pb.GameServiceClient.GetUser, request, options)
}

// RenameUser changes the caller's name.
func (c *Client) RenameUser(ctx context.Context, request *pb.RenameUserRequest, options ...CallOption) (*pb.RenameUserResponse, error) {
	return send(ctx, c, pb.GameServiceClient.RenameUser, request, options)
}

// CreateLink makes a short-lived code with which another device can become the calling guest.
func (c *Client) CreateLink(ctx context.Context, request *pb.CreateLinkRequest, options ...CallOption) (*pb.CreateLinkResponse, error) {
	return send(ctx, c, pb.GameServiceClient.CreateLink, request, options)
}

// RedeemLink trades a link's code for a key of the guest who made it.
func (c *Client) RedeemLink(ctx context.Context, request *pb.RedeemLinkRequest, options ...CallOption) (*pb.RedeemLinkResponse, error) {
	return send(ctx, c, pb.GameServiceClient.RedeemLink, request, options)
}

// RevokeKeys ends a user's seat tokens, and every key but the one that makes this call.
func (c *Client) RevokeKeys(ctx context.Context, request *pb.RevokeKeysRequest, options ...CallOption) (*pb.RevokeKeysResponse, error) {
	return send(ctx, c, pb.GameServiceClient.RevokeKeys, request, options)
}

// BlockUser stops another user's challenges and messages.
func (c *Client) BlockUser(ctx context.Context, request *pb.BlockUserRequest, options ...CallOption) (*pb.BlockUserResponse, error) {
	return send(ctx, c, pb.GameServiceClient.BlockUser, request, options)
}

// UnblockUser lets them through again.
func (c *Client) UnblockUser(ctx context.Context, request *pb.UnblockUserRequest, options ...CallOption) (*pb.UnblockUserResponse, error) {
	return send(ctx, c, pb.GameServiceClient.UnblockUser, request, options)
}

// ForgetUser erases the caller or, for the operator, anybody.
func (c *Client) ForgetUser(ctx context.Context, request *pb.ForgetUserRequest, options ...CallOption) (*pb.ForgetUserResponse, error) {
	return send(ctx, c, pb.GameServiceClient.ForgetUser, request, options)
}

// BanUser lets the operator refuse a user's credentials, and end their seat tokens.
func (c *Client) BanUser(ctx context.Context, request *pb.BanUserRequest, options ...CallOption) (*pb.BanUserResponse, error) {
	return send(ctx, c, pb.GameServiceClient.BanUser, request, options)
}

// UnbanUser lets the operator lift a ban.
func (c *Client) UnbanUser(ctx context.Context, request *pb.UnbanUserRequest, options ...CallOption) (*pb.UnbanUserResponse, error) {
	return send(ctx, c, pb.GameServiceClient.UnbanUser, request, options)
}

// PlayDaily starts the caller's one try at today's deal, or fetches it again.
func (c *Client) PlayDaily(ctx context.Context, request *pb.PlayDailyRequest, options ...CallOption) (*pb.PlayDailyResponse, error) {
	return send(ctx, c, pb.GameServiceClient.PlayDaily, request, options)
}

// ListRankings lists one page of a game's ratings or of a day's scores, or one user's lines.
func (c *Client) ListRankings(ctx context.Context, request *pb.ListRankingsRequest, options ...CallOption) (*pb.ListRankingsResponse, error) {
	return send(ctx, c, pb.GameServiceClient.ListRankings, request, options)
}

// ListRatingChanges lists what a match did to ratings, or one page of a user's history.
func (c *Client) ListRatingChanges(ctx context.Context, request *pb.ListRatingChangesRequest, options ...CallOption) (*pb.ListRatingChangesResponse, error) {
	return send(ctx, c, pb.GameServiceClient.ListRatingChanges, request, options)
}
