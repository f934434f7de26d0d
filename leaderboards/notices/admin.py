from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils import timezone

from accounts.admin import LockingAdmin
from accounts.languages import own_names
from leaderboards.notices.channels import chat
from leaderboards.notices.models import GroupChat


class GroupChatForm(forms.ModelForm[GroupChat]):
    language = forms.ChoiceField(choices=lambda: own_names().items())

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if not (service := chat.service_of(address)):
            raise forms.ValidationError(
                "Apprise can't use this address. Check it against Apprise's list of services."
            )
        self.instance.service = service
        return address


@admin.register(GroupChat)
class GroupChatAdmin(LockingAdmin[GroupChat]):
    form = GroupChatForm
    list_display = ("group", "service", "posted_on", "failed_at")
    autocomplete_fields = ("group",)
    readonly_fields = ("service", "posted_on", "failed_at")

    def save_model(self, request: HttpRequest, obj: GroupChat, form: Any, change: bool) -> None:
        if {"group", "address"} & set(form.changed_data):  # so that it is greeted
            obj.due_at, obj.posted_on, obj.failed_at = timezone.now(), None, None
        obj.save()
