from django.urls import path

from campaign.people.views import accounts, joining, players

urlpatterns = [
    path("sign-in", accounts.sign_in, name="sign-in"),
    path("sign-out", accounts.sign_out, name="sign-out"),
    path("sign-up", accounts.sign_up, name="sign-up"),
    path("account", accounts.account, name="account"),
    # Secret links stay under key/, which the log hides.
    path("key/start/<slug:token>", accounts.first_organiser, name="first-organiser"),
    path("key/organise/<slug:token>", accounts.invitation, name="invitation"),
    path("key/join/<slug:token>", joining.join, name="join"),
    path("key/join/<slug:token>/<int:number>", joining.return_to_seat, name="return-to-seat"),
    path(
        "key/seat/<slug:slug>/<slug:secret>",
        joining.personal_link,
        name="personal-link",
    ),
]

pages = [
    path("players", players.players, name="players"),
    path("players/links", players.link_sheet, name="link-sheet"),
    path("players/reissue", players.reissue_all, name="reissue-links"),
    path("players/answer", players.answer_application, name="answer-application"),
    path("join-code", players.join_code, name="join-code"),
    path("join-code/replace", players.replace_join_code, name="replace-join-code"),
    path("joining", players.set_joining, name="set-joining"),
    path("seats/<int:number>", players.seat, name="seat"),
    path("seats/<int:number>/leave", players.leave, name="leave"),
    path("seats/<int:number>/come-back", players.come_back, name="come-back"),
    path("seats/<int:number>/give-back", joining.give_back_seat, name="give-back-seat"),
    path("seats/<int:number>/remove", players.remove, name="remove-player"),
    path("seats/<int:number>/reissue", players.reissue, name="reissue-link"),
    path("seats/<int:number>/play-too", players.play_too, name="play-too"),
    path("seats/<int:number>/answer", players.answer_knock, name="answer-knock"),
    path("organisers/invite", players.invite_organiser, name="invite-organiser"),
    path("organisers/withdraw", players.withdraw_invitations, name="withdraw-invitations"),
    path("organisers/dismiss", players.dismiss_organiser, name="dismiss-organiser"),
]
