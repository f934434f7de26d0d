from allauth.account import views as allauth
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts.access import checks_password, guests_as_visitors, members_only, sends_mail
from accounts.views import devices, entrance, language, mail, naming, passkeys, settings, sso

# allauth's pages are named one by one, since each needs to be told about guests.
entrance_pages = [
    path("signup/", guests_as_visitors(entrance.SignUp.as_view()), name="account_signup"),
    path("login/", guests_as_visitors(entrance.SignIn.as_view()), name="account_login"),
    path("passkey/", passkeys.sign_in, name="passkey-sign-in"),
    path("sso/", sso.sign_in, name="sso"),
    path(
        "sso/callback/",
        sso.callback,
        {"provider_id": sso.PROVIDER_ID},
        name="openid_connect_callback",
    ),
    path("sso/signup/", sso.sign_up, name="sso-sign-up"),
    path("afresh/", entrance.start_afresh, name="start-afresh"),
    path("logout/", members_only(allauth.logout), name="account_logout"),
    path("reauthenticate/", members_only(allauth.reauthenticate), name="account_reauthenticate"),
    path("email/", members_only(sends_mail(allauth.email)), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        guests_as_visitors(mail.ConfirmAddress.as_view()),
        name="account_confirm_email",
    ),
    path(
        "password/change/",
        members_only(checks_password(allauth.password_change)),
        name="account_change_password",
    ),
    path("password/set/", members_only(allauth.password_set), name="account_set_password"),
    path(
        "password/reset/",
        guests_as_visitors(sends_mail(mail.AskForReset.as_view())),
        name="account_reset_password",
    ),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        RedirectView.as_view(pattern_name="table:home"),
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        guests_as_visitors(allauth.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
]

urlpatterns = [
    path("accounts/", include(entrance_pages)),
    path("admin/login/", entrance.admin_sign_in),
    path("language", language.language, name="language"),
    path("settings", settings.settings_page, name="settings"),
    path("settings/name", settings.rename, name="rename"),
    path("settings/display-name", naming.set_display_name, name="display-name"),
    path("settings/passkeys/<int:id>/remove", passkeys.remove, name="remove-passkey"),
    path("settings/sso", sso.link_page, name="sso-link"),
    path("settings/tokens", settings.new_token, name="new-token"),
    path("settings/tokens/<int:id>/revoke", settings.revoke_token, name="revoke-token"),
    path("settings/sign-out", settings.sign_out_everywhere, name="sign-out-everywhere"),
    path("settings/export", settings.download_export, name="export"),
    path("settings/delete", settings.delete_account, name="delete-account"),
    path("devices/code", devices.new_code, name="new-device-code"),
    path("devices/code/<slug:code>", devices.code_page, name="device-code"),
    path("devices/<slug:id>/sign-out", devices.sign_out, name="sign-out-device"),
    path("link", devices.link_page, name="link"),
    path("link/waiting", devices.waiting_page, name="link-waiting"),
    path("sign-in/<slug:secret>", devices.sign_in_link_page, name="sign-in-link"),
]
