def send(request, **kw):
    raise __import__('django.http').http.Http404
