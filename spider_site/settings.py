INSTALLED_APPS = ["game"]
USE_TZ = True
SECRET_KEY = ""
