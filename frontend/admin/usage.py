def page(request, **kw):
    raise __import__('django.http').http.Http404
