def about(request, **kw):
    raise __import__('django.http').http.Http404
def privacy(request, **kw):
    raise __import__('django.http').http.Http404
def robots(request, **kw):
    raise __import__('django.http').http.Http404
