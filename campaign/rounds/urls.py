from django.urls import path

from campaign.rounds.views import by_hand, challenges, draw, nights, taking_back

pages = [
    path("draw/", draw.whose_turn, name="draw"),
    path("rounds/", draw.rounds, name="rounds"),
    path("rounds/new/", nights.new_round, name="new-round"),
    path("rounds/scenarios/", by_hand.scenario_choices, name="scenario-choices"),
    path("rounds/<int:number>/", draw.round_page, name="round"),
    path("rounds/<int:number>/finish/", draw.finish_draw, name="finish-draw"),
    path("rounds/<int:number>/undo/", draw.undo_step, name="undo-step"),
    path("rounds/<int:number>/redraw/", draw.redraw, name="redraw"),
    path("rounds/<int:number>/seat/", draw.seat_warband, name="seat-warband"),
    path("rounds/<int:number>/release/", draw.release_warband, name="release-warband"),
    path("rounds/<int:number>/bye/", draw.give_bye, name="give-bye"),
    path("rounds/<int:number>/absent/<int:warband>/", draw.settle_absence, name="settle-absence"),
    path("rounds/<int:number>/set/", by_hand.set_battle, name="set-battle"),
    path("rounds/<int:number>/close/", nights.close_round, name="close-round"),
    path("rounds/<int:number>/take-back/", taking_back.take_back_round, name="take-back-round"),
    path("battles/<int:number>/take-back/", taking_back.take_back_battle, name="take-back-battle"),
    path("battles/add/", by_hand.add_battle, name="add-battle"),
    path("battles/<int:number>/roles/", by_hand.change_roles, name="change-roles"),
    path("battles/<int:number>/carry-over/", nights.carry_over, name="carry-over"),
    path("rights/grant/", by_hand.grant_right, name="grant-right"),
    path("challenges/", challenges.board, name="challenges"),
    path("challenges/<int:challenger>/<int:challenged>/", challenges.challenge, name="challenge"),
    path(
        "challenges/<int:challenger>/<int:challenged>/withdraw/",
        challenges.withdraw,
        name="withdraw-challenge",
    ),
]
