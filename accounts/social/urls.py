from django.urls import path

from accounts.social.views import claims, friends, groups, invitations

urlpatterns = [
    path("friends/people", friends.friends_page, name="people"),
    path("friends/link", friends.replace_link, name="replace-invite-link"),
    path("invite/<slug:key>", invitations.to_be_friends, name="invite"),
    path("groups", groups.create, name="new-group"),
    path("groups/<int:id>/members", groups.members_page, name="group-members"),
    path("groups/<int:id>/claim", claims.choose_page, name="new-claim"),
    path("groups/claims/<int:id>", claims.claim_page, name="claim"),
    path("groups/join/<slug:key>", invitations.to_join_group, name="join-group"),
]
