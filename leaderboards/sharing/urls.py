from django.urls import path

from leaderboards.sharing import views

urlpatterns = [
    path("results/<uuid:game_id>", views.result, name="shared-result"),
    path("results/<uuid:game_id>/card.png", views.card, name="shared-card"),
]
